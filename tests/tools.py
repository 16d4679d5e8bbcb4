"""Finding the programs that browser tests need. Run as a module, it installs those missing."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

PLAYWRIGHT = "playwright>=1.66,<2"  # large, so it is left out of requirements.txt
AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"


def _first_of(*names):
    return next(filter(None, map(shutil.which, names)), None)


def find_chromium(playwright):
    named = os.environ.get("CHROMIUM", "chromium")
    return _first_of(
        named, "chromium-browser", "google-chrome", playwright.chromium.executable_path
    )


def find_firefox():
    return _first_of(os.environ.get("FIREFOX", "firefox-esr"), "firefox")


def _run(*command):
    subprocess.run(command, check=True)


def main():
    _run(sys.executable, "-m", "pip", "install", "--quiet", PLAYWRIGHT)
    importlib.invalidate_caches()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = {"chromium": find_chromium(playwright), "firefox-esr": find_firefox()}
    missing = [package for package, path in found.items() if not path]
    if missing and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-y", "-qq", *missing)
    elif "chromium" in missing:
        _run(sys.executable, "-m", "playwright", "install", "chromium")
    if not AXE.exists() and (npm := shutil.which("npm")):
        _run(npm, "install", "--silent", "--prefix", sys.prefix, "axe-core@4")


if __name__ == "__main__":
    main()
