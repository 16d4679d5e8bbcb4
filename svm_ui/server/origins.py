"""Refusing sockets that another site's page opens."""

from urllib.parse import quote, urlsplit

from cachetools import TTLCache
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config
from streamlit.logger import get_logger
from streamlit.url_util import get_hostname

POLICY_VIOLATION = 1008
MAX_REPORTS, REPORT_SECONDS = 20, 3600
MAX_SHOWN = 300  # characters of a header, which is room for the longest host name

_log = get_logger(__name__)  # Streamlit's kind writes to the terminal, with the time


class SameOrigin:
    """Guards Streamlit's socket too: its own check asks an outside host for our address."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.reported: TTLCache[tuple[str, str], None] = TTLCache(MAX_REPORTS, REPORT_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_allowed(headers := Headers(scope=scope)):
            self._report(_shown(headers["origin"]), _shown(headers.get("host", "")))
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await self.app(scope, receive, send)

    def _report(self, origin: str, host: str) -> None:
        """A refused browser tries again without end, so the lines are rationed."""
        if (origin, host) in self.reported or len(self.reported) >= MAX_REPORTS:
            return
        self.reported[origin, host] = None
        _log.warning(
            "Refused a socket from a page at %s, because the request's Host is %s. If that page "
            "is this app behind a proxy, start the app with --server.corsAllowedOrigins=%s",
            origin,
            host,
            origin,
        )


def _is_allowed(headers: Headers) -> bool:
    """Streamlit accepts each of these cases too, before it looks up any address."""
    origin = headers.get("origin")
    if origin is None:  # browsers always send it, so this is no other site's page
        return True
    try:
        return (
            urlsplit(origin).netloc == headers.get("host")
            or not config.get_option("server.enableCORS")
            or _is_listed(origin)
        )
    except ValueError:
        return False


def _is_listed(origin: str) -> bool:
    """As in Streamlit, only the host name counts, and not the scheme or the port."""
    names = {get_hostname(each.strip()) for each in config.get_option("server.corsAllowedOrigins")}
    return get_hostname(origin) in names - {None}


def _shown(header: str) -> str:
    """A visitor's text as one word, which can neither start a line nor command a shell."""
    return quote(header[:MAX_SHOWN], safe=":/[]") or "(empty)"
