"""The package's dependencies are those of requirements.txt, less the tests'."""

from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Requirements(MetadataHookInterface):
    def update(self, metadata):
        listed = Path(self.root, "requirements.txt").read_text(encoding="utf-8")
        metadata["dependencies"] = listed.partition("# For the tests only")[0].split()
