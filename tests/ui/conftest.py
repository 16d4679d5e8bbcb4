import threading

import pytest
import uvicorn
from starlette.applications import Starlette

from svm_ui.drawing import memory
from svm_ui.drawing.board import MainBoard
from svm_ui.server.routes import MIDDLEWARE, ROUTES, running
from tests.server import free_port, wait_for


@pytest.fixture
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(memory, "board", MainBoard())
    monkeypatch.setattr(memory, "_nearby", {})


@pytest.fixture(scope="module")
def host():
    """Our routes, on a loopback server that holds nothing else."""
    port = free_port()
    app = Starlette(routes=ROUTES, middleware=MIDDLEWARE, lifespan=running)
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    wait_for(f"http://127.0.0.1:{port}/lab/assets/any/main.js")
    yield f"127.0.0.1:{port}"
    server.should_exit = True
    thread.join()
