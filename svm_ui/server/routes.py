"""What `st.App` adds to Streamlit's server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from svm_core.numerics.budget import quiet_arithmetic
from svm_ui.server import room
from svm_ui.server.addresses import own_url
from svm_ui.server.assets import Compress, Preload, asset, pack_the_largest
from svm_ui.server.live import Live
from svm_ui.server.origins import SameOrigin
from svm_ui.server.process import Doorkeeper, raise_file_limit, stop_promptly
from svm_ui.server.upkeep import settle_in

LIVE = Live()
# Streamlit does not put its base path before our routes, so they match under any prefix.
ROUTES = [
    WebSocketRoute("/{prefix:path}lab/live", LIVE.serve),
    Route("/{prefix:path}lab/assets/{version}/{name}", asset),
    *room.ROUTES,
]
MIDDLEWARE = [Middleware(each) for each in (Doorkeeper, SameOrigin, Compress, Preload)]


@asynccontextmanager
async def running(_: object) -> AsyncIterator[None]:
    raise_file_limit()
    stop_promptly()
    await asyncio.gather(LIVE.pool.start(), asyncio.to_thread(pack_the_largest))
    settle_in()
    print(f"SVM Lab is running. Press Ctrl+C to stop it.\nURL: {own_url()}", flush=True)
    try:
        with quiet_arithmetic():
            yield
    finally:
        await LIVE.pool.stop()
