"""The canvas's scripts and plotly.js, from the installed packages, at a versioned address."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import plotly
from starlette.requests import Request
from starlette.responses import Response

FILES = {
    path.name: path for path in sorted((Path(__file__).parents[1] / "canvas/static").iterdir())
}
FILES["plotly.js"] = Path(plotly.__file__).parent / "package_data/plotly.min.js"
VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in FILES.values())).hexdigest()[:12]
TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def packed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 6)


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(FILES[name].read_bytes(), 200, headers, TYPES[FILES[name].suffix])
    return Response(
        packed(name), 200, headers | {"Content-Encoding": "gzip"}, TYPES[FILES[name].suffix]
    )
