"""What `st.App` adds to Streamlit's server."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from svm_core import compare
from svm_core.numerics.budget import quiet_arithmetic
from svm_ui.server import room
from svm_ui.server.assets import Preload, asset, packed
from svm_ui.server.live import Live
from svm_ui.server.origins import SameOrigin
from svm_ui.state.scene import OPENING, Scene

# Streamlit does not put its base path before our routes, so they match under any prefix.
ROUTES = [
    WebSocketRoute("/{prefix:path}lab/live", Live().serve),
    Route("/{prefix:path}lab/assets/{version}/{name}", asset),
    *room.ROUTES,
]
MIDDLEWARE = [Middleware(SameOrigin), Middleware(Preload)]


@asynccontextmanager
async def warmed_up(_: object) -> AsyncIterator[None]:
    """Pay for the first solve before the first visitor comes."""
    scene = Scene.from_json(OPENING)
    compare(scene.X, scene.t, scene.kernel)
    packed("plotly.js")
    gc.freeze()  # the libraries' objects never die, and looking through them would drop frames
    with quiet_arithmetic():
        yield
