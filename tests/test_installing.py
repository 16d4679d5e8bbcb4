"""What the app needs of the machine that it is put on."""

import ast
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest

from tests.server import DIRECT, Server
from tests.support import ROOT

SOURCE = ["app.py", "pages", "svm_core", "svm_ui"]
STATIC = "svm_ui/canvas/static"


def imported_by(paths):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_the_app_declares_what_it_imports_and_no_browser():
    listed = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    declared = set(re.findall(r"^[\w-]+", listed.partition("# For the tests")[0], re.MULTILINE))
    paths = [ROOT / "app.py", *(path for name in SOURCE for path in (ROOT / name).rglob("*.py"))]
    modules = set(imported_by(paths)) - {*sys.stdlib_module_names, *SOURCE}
    packages = packages_distributions()
    assert {packages[module][0].lower().replace("_", "-") for module in modules} <= declared
    assert "playwright" not in listed


@pytest.mark.slow
def test_python_app_py_serves_a_copy_that_a_mac_has_left_files_in(tmp_path):
    shutil.copy(ROOT / "app.py", tmp_path)
    for name in [*SOURCE[1:], ".streamlit"]:
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in (".DS_Store", "._main.js", "main.js~", "Thumbs.db"):
        (tmp_path / STATIC / name).write_bytes(b"\0\0\0\1Bud1\xff\xfe")
    (tmp_path / STATIC / "__MACOSX").mkdir()
    server = Server()
    server.command[1:5] = [str(tmp_path / "app.py")]
    with server, DIRECT.open(server.url) as page:
        assert "main.js" in page.headers["Link"]
    assert f"URL: {server.url.rstrip('/')}\n" in server.output()


def test_streamlit_advertises_nothing_in_a_lecture():
    script = """from streamlit import config, web
import streamlit.web.skills
config.set_option("server.headless", False)
print(web.skills.nudge_suppression_reason())"""
    command = [sys.executable, "-c", script]
    told = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert told.stdout.strip() == "welcome_hidden"


def test_safari_16_can_read_every_nested_rule():
    styles = re.sub(
        r"(?s)/\*.*?\*/|\([^()]*\)", "", (ROOT / STATIC / "canvas.css").read_text("utf-8")
    )
    within, nested = [], []
    for text, end in re.findall(r"([^{};]*)([{};])", styles):
        if end == "{":
            nested += [text.strip()] * any(not each.startswith("@") for each in within)
            within.append(text.strip())
        elif end == "}":
            within.pop()
    assert len(nested) > 100
    assert [selector for selector in nested if selector[0].isalpha()] == []
