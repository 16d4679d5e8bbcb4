"""A real server on loopback. Benchmarks use it too."""

import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress

from tests.support import ROOT

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url):
    for _ in range(600):
        with suppress(OSError), DIRECT.open(url, timeout=1):
            return
        time.sleep(0.1)
    raise TimeoutError(url)


class Server:
    def __init__(self, *flags, script="app.py", base="", prepare=None):
        """`prepare` is called in the new process, before it starts the app."""
        self.prepare = prepare
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}/".removesuffix("/" * (not base))
        self.command = [sys.executable, "-m", "streamlit", "run", script, *flags]
        self.command += [
            f"--server.port={self.port}",
            "--server.headless=true",
            f"--server.baseUrlPath={base}",
        ]
        self.log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115

    def __enter__(self):
        self.process = subprocess.Popen(
            self.command, cwd=ROOT, stdout=self.log, stderr=self.log, preexec_fn=self.prepare
        )
        try:
            wait_for(self.url + "_stcore/health")
        except TimeoutError:
            self.process.kill()
            raise TimeoutError(self.output()) from None
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def output(self):
        self.log.seek(0)
        return self.log.read()
