"""The server as a process: how many files it may hold open, and how it stops."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import psutil
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from svm_ui.server.live import TRY_LATER

WANTED_FILES = (65_536, 10_240)  # macOS allows only the second
SPARE_FOR_PAGES, SPARE_FOR_SOCKETS = 64, 32  # files, left for those who are already in
GRACE_SECONDS = 3
FULL = """<!doctype html><html lang="en"><meta charset="utf-8"><title>SVM Lab is full</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="30">
<body style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 20vh auto; padding: 0 1rem">
<h1>SVM Lab is full</h1>
<p>This server has as many visitors as it can hold. This page tries again every half minute, and
your points are safe in your browser.</p>
<p>If you run the server, raise its limit on open files (<code>ulimit -n</code>) and restart it.</p>
"""

Handler = Callable[[int, FrameType | None], object]

if sys.platform == "win32":  # its sockets do not count as files

    def raise_file_limit() -> None:
        return

    def spare_files() -> int:
        return WANTED_FILES[0]

else:
    import resource

    def raise_file_limit() -> None:
        """A visitor holds five files or more, and macOS starts a program with room for 256."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED_FILES:
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                return

    def spare_files() -> int:
        with suppress(OSError):  # counting them takes one
            return resource.getrlimit(resource.RLIMIT_NOFILE)[0] - psutil.Process().num_fds()
        return 0


class Doorkeeper:
    """Turns newcomers away while there are still files to do it with."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "websocket" and spare_files() < SPARE_FOR_SOCKETS:
            app = WebSocketClose(TRY_LATER)
        elif _is_for_a_page(scope) and spare_files() < SPARE_FOR_PAGES:
            app = HTMLResponse(FULL, 503, {"Connection": "close", "Retry-After": "30"})
        await app(scope, receive, send)


def _is_for_a_page(scope: Scope) -> bool:
    return scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")


def stop_promptly() -> None:
    """uvicorn stops only when all is sent, which is never if a browser has stopped reading.
    Streamlit has no setting for that, and the server holds nothing that needs saving."""
    if threading.current_thread() is not threading.main_thread():
        return  # some other program has the signals
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(gracefully := signal.getsignal(number)):

            def stop(number: int, frame: FrameType | None, then: Handler = gracefully) -> None:
                timer = threading.Timer(GRACE_SECONDS, os._exit, [0])
                timer.daemon = True
                timer.start()
                then(number, frame)

            signal.signal(number, stop)
