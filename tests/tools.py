"""Finding the programs that browser tests need. Run as a module, it installs those missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"


def find_chromium(playwright):
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    paths = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


def main():
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not found and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    elif not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not AXE.exists() and (npm := shutil.which("npm")):
        subprocess.run(
            [npm, "install", "--silent", "--prefix", sys.prefix, "axe-core@4"], check=True
        )


if __name__ == "__main__":
    main()
