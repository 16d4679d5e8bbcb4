"""The canvas's scripts and plotly.js, from the installed packages, at a versioned address."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

import plotly
import streamlit
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

FILES = {
    path.name: path.read_bytes()
    for path in sorted((Path(__file__).parents[1] / "canvas/static").iterdir())
}
FILES["plotly.js"] = (Path(plotly.__file__).parent / "package_data/plotly.min.js").read_bytes()
# Streamlit's typesetter has a new file name in each release, so this module points to it. It is
# the one that matches Streamlit's style sheet, which `katex.*.js` does not. A test guards this.
for _path in (Path(streamlit.__file__).parent / "static/static/js").glob("rehype-katex.*.js"):
    FILES["katex.js"] = f'export {{ default }} from "../../../static/js/{_path.name}";'.encode()
VERSION = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:12]
TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def imported_by(name: str) -> set[str]:
    """This module and all that it needs, so that a browser can fetch them side by side."""
    direct = re.findall(r'from "\./([\w.]+)"', FILES[name].decode())
    return {name}.union(*map(imported_by, direct))


@cache
def packed(name: str) -> bytes:
    return gzip.compress(FILES[name], 6)


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(FILES[name], 200, headers, TYPES[Path(name).suffix])
    return Response(
        packed(name), 200, headers | {"Content-Encoding": "gzip"}, TYPES[Path(name).suffix]
    )


class Preload:
    """Tells the browser, with the page itself, to fetch our files while Streamlit is starting."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        kinds = dict.fromkeys(sorted(imported_by("main.js")), "rel=modulepreload")
        kinds |= {"canvas.css": "rel=preload; as=style", "plotly.js": "rel=preload; as=script"}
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
