"""Scripts and styles, compressed: the canvas's and plotly.js at a versioned address, and
Streamlit's own, which it would send as they are."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

import plotly
import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TYPES = {".js": "text/javascript", ".css": "text/css"}
STREAMLITS = Path(streamlit.__file__).parent / "static/static"
FILES = {
    path.name: path.read_bytes()
    for path in sorted((Path(__file__).parents[1] / "canvas/static").glob("[a-z]*"))
    if path.suffix in TYPES  # and not what a file manager or an editor has left there
}
FILES["plotly.js"] = (Path(plotly.__file__).parent / "package_data/plotly.min.js").read_bytes()
# Streamlit's typesetter has a new file name in each release, so this module points to it. It is
# the one that matches Streamlit's style sheet, which `katex.*.js` does not. A test guards this.
for _path in (STREAMLITS / "js").glob("rehype-katex.*.js"):
    FILES["katex.js"] = f'export {{ default }} from "../../../static/js/{_path.name}";'.encode()
VERSION = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:12]
BUNDLES = {  # by the end of their address, which has a hash of the content
    f"static/{kind}/{path.name}": path
    for kind in ("js", "css")
    for path in (STREAMLITS / kind).glob(f"*.{kind}")
}
FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


@cache
def imported_by(name: str) -> set[str]:
    """This module and all that it needs, so that a browser can fetch them side by side."""
    direct = re.findall(r'from "\./([\w.]+)"', FILES[name].decode())
    return {name}.union(*map(imported_by, direct))


@cache
def packed(name: str) -> bytes:
    return gzip.compress(FILES.get(name) or BUNDLES[name].read_bytes(), 6)


def pack_the_largest() -> None:
    """Or a class that arrives together would each have them compressed anew."""
    for name in ["plotly.js", *(name for name in BUNDLES if "/index." in name)]:
        packed(name)


def _takes_gzip(scope: Scope) -> bool:
    return "gzip" in Headers(scope=scope).get("accept-encoding", "")


def _compressed(name: str) -> Response:
    headers = FOR_EVER | {"Content-Encoding": "gzip"}
    return Response(packed(name), 200, headers, TYPES[Path(name).suffix])


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    if _takes_gzip(request.scope):
        return _compressed(name)
    return Response(FILES[name], 200, FOR_EVER, TYPES[Path(name).suffix])


class Compress:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, name = self.app, "/".join(scope.get("path", "").split("/")[-3:])
        if name in BUNDLES and scope.get("method") == "GET" and _takes_gzip(scope):
            app = await run_in_threadpool(_compressed, name)
        await app(scope, receive, send)


class Preload:
    """Tells the browser, with the page itself, to fetch our files while Streamlit is starting."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        kinds = dict.fromkeys(sorted(imported_by("main.js")), "rel=modulepreload")
        kinds |= {"canvas.css": "rel=preload; as=style"}
        self.links = ", ".join(
            f"<lab/assets/{VERSION}/{name}>; {kind}" for name, kind in kinds.items()
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page and "link" not in headers:  # a phone's page names its own
                    headers.append("Link", self.links)
            await send(message)

        await self.app(scope, receive, with_links if scope["type"] == "http" else send)
