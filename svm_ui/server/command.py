"""The `svm-lab` command."""

import argparse
import sys
from pathlib import Path

from streamlit.web import cli

from svm_ui.server.addresses import local_addresses


def app_file() -> Path:
    """A wheel carries the app inside this package; a checkout has it at the top."""
    package = Path(__file__).parents[1]
    installed = package / "site/app.py"
    return installed if installed.exists() else package.parent / "app.py"


def classroom_flags(addresses: list[str]) -> list[str]:
    # Naming the address also keeps Streamlit from asking an outside host for it.
    return ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]


def main() -> None:
    if sys.argv[1:2] == ["mark"]:
        from svm_ui.homework import command  # the server must load the app by itself

        command.main(sys.argv[2:])
        return
    parser = argparse.ArgumentParser(
        prog="svm-lab",
        description="Start SVM Lab.",
        epilog="Other options, such as --server.port 8600, are passed on to Streamlit. To mark "
        "homework instead, see: svm-lab mark --help",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="open it to the local network")
    options, flags = parser.parse_known_args()
    if options.classroom:
        if not (addresses := local_addresses()):
            parser.error("this machine is on no network. Join one, or leave out --classroom.")
        flags = classroom_flags(addresses) + flags
        print("Anyone on this network can now open SVM Lab. Give students the URL below.")
        if addresses[1:]:
            print("If they cannot reach it, try this machine's other addresses:", *addresses[1:])
        sys.stdout.flush()
    cli.main(["run", str(app_file()), *flags], prog_name="streamlit")


if __name__ == "__main__":
    main()
