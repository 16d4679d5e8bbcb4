"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from svm_core.datasets import DATASETS
from svm_ui.drawing.controls import log_stops
from svm_ui.page.navigation import PAGES as APP_PAGES
from svm_ui.state.scene import Scene
from svm_ui.state.stored import link_patch
from tests.support import ROOT
from tests.ui.scenes import PLAYGROUND, drawn

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_examples_give_what_they_show():
    results = [doctest.testfile(str(page), False, encoding="utf-8") for page in PAGES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 15


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_name_real_files_pages_and_steps(page):
    prose = re.sub("(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
    for link in map(urlsplit, re.findall(r"\]\((.+?)\)", prose)):
        if not link.scheme:
            assert (page.parent / link.path).exists()
            continue
        (chapter,) = (each for each in APP_PAGES.values() if link.path == f"/{each.path}")
        patch = link_patch(dict(parse_qsl(link.query)))
        assert not patch or patch.step in ("", *chapter.by_slug)


def test_every_data_set_is_listed():
    formats = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    assert [name for name in DATASETS if f"`{name}`" not in formats] == []


def test_the_guides_spirals_have_a_boundary_at_every_width():
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    (query,) = re.findall(r"\?(data=spirals.*?)\)", guide)
    scene = link_patch(dict(parse_qsl(query))).scene
    for sigma in (scene["sigma"], *log_stops(0.01, 10)[::4]):
        picture = drawn(PLAYGROUND, Scene.from_json(scene | {"sigma": sigma}))
        assert "dead-end" not in [notice["kind"] for notice in picture["notices"]], sigma
