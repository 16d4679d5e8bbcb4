"""The room's addresses. Each holds the room's number, so a proxy can route by it.

Both sides ask for the state once a second over plain HTTP, which outlasts a sleeping phone. A
browser is known only by a random token of its own making.
"""

import html
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from string import Template

import msgspec
import segno
from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from svm_core import BadData, SVMError
from svm_ui.drawing.marks import IN_THE_DARK
from svm_ui.drawing.payload import dumps
from svm_ui.room.asking import Asking, poll_for
from svm_ui.room.poll import Answer, Phase, Poll, TooLate
from svm_ui.room.rooms import DIGITS, Full, Gone, NotTheLecturer, Room, Rooms, new_code
from svm_ui.server.addresses import for_others
from svm_ui.server.assets import VERSION, imported_by
from svm_ui.server.live import MAX_MESSAGE
from svm_ui.state.scene import Json

MAX_ANSWER = 4_000  # bytes
MAX_ADDRESS = 300
TOKEN_LENGTHS = range(16, 65)
STATUS: dict[type[SVMError], int] = {NotTheLecturer: 403, Gone: 404, TooLate: 409, Full: 503}
PAGE = Template(Path(__file__).with_name("phone.html").read_text(encoding="utf-8"))
ONLY_HERE = (
    "Phones cannot reach this address: it works on this computer only. Stop SVM Lab, and start it "
    "with `svm-lab --classroom`, or in a clone with `make run FLAGS=--classroom`. Behind a proxy, "
    "open the app at the address that students use."
)

Handler = Callable[["Call"], Json | Response]

rooms = Rooms()
_solving = CapacityLimiter(2)  # so that slow questions leave threads free for the answers


@dataclass(frozen=True)
class Call:
    code: str
    token: str
    query: dict[str, str]
    body: bytes

    def message[Message](self, kind: type[Message]) -> Message:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
            raise BadData("The request is malformed. Reload the page.") from None


@dataclass(frozen=True)
class Answering:
    poll: str
    answer: Answer


@dataclass(frozen=True)
class Moving:
    poll: str
    phase: Phase
    right: int | None = None


def open_room(call: Call) -> Json | Response:
    """The number is chosen first, so that the request goes on to the replica that will hold it."""
    if len(call.code) == DIGITS and rooms.open(call.code, call.token):
        return {"code": call.code}
    return RedirectResponse(f"../{new_code()}/open")


def ask(call: Call) -> Json:
    rooms.run_by(call.code, call.token)
    rooms.ask(call.code, call.token, poll_for(call.message(Asking)))
    return projector(call)


def move(call: Call) -> Json:
    room, order = rooms.run_by(call.code, call.token), call.message(Moving)
    with room.lock:
        _current(room, order.poll).move_to(order.phase, order.right)
    return projector(call)


def end(call: Call) -> Json:
    rooms.end(call.code, call.token)
    return {}


def projector(call: Call) -> Json:
    room = rooms.run_by(call.code, call.token)
    with room.lock:
        state = _state(room, call) | {"count": len(room.poll.answers) if room.poll else 0}
        chart = room.poll and room.poll.chart
    return state | _invitation(call) | {"chart": chart} if "shown" in state else state


def answer(call: Call) -> Json:
    room, given = rooms.find(call.code), call.message(Answering)
    with room.lock:
        _current(room, given.poll).take(call.token, given.answer)
    return phone(call)


def phone(call: Call) -> Json:
    room = rooms.find(call.code)
    with room.lock:
        return _state(room, call) | (room.poll.own_part(call.token) if room.poll else {})


def _current(room: Room, poll: str) -> Poll:
    if room.poll is None or room.poll.id != poll:
        raise TooLate("That question is over.")
    return room.poll


def _state(room: Room, call: Call) -> Json:
    """The picture is sent only to a browser that has not seen it."""
    version = room.poll.version if room.poll else "no question"
    if call.query.get("seen") == version:
        return {"version": version}
    return {"version": version, "shown": room.poll and room.poll.shown}


def _invitation(call: Call) -> Json:
    home = call.query.get("home", "")[:MAX_ADDRESS]
    try:
        public = for_others(home)
    except ValueError:
        raise BadData("The app's address is malformed. Reload the page.") from None
    address = f"{public or home}room/{call.code}"
    code = segno.make(address, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return {"address": address, "qr": code, "warning": ONLY_HERE * (public is None)}


def _endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    most, limiter = (MAX_MESSAGE, _solving) if handler is ask else (MAX_ANSWER, None)

    async def respond(request: Request) -> Response:
        token = request.headers.get("x-room-token", "")
        try:
            if len(token) not in TOKEN_LENGTHS:
                raise BadData("The request is malformed. Reload the page.")
            code, query = str(request.path_params["code"]), dict(request.query_params)
            call = Call(code, token, query, await _body(request, most))
            reply, status = await to_thread.run_sync(handler, call, limiter=limiter), 200
        except SVMError as error:
            reply, status = {"error": str(error)}, STATUS.get(type(error), 400)
        except ClientDisconnect:
            return Response(status_code=400)
        if isinstance(reply, Response):
            return reply
        return Response(dumps(reply), status, {"Cache-Control": "no-store"}, "application/json")

    return respond


async def _body(request: Request, most: int) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > most:
            raise BadData(f"This is too large to send: the limit is {most:,} bytes.")
    return body


def page(request: Request) -> Response:
    """What a phone loads: a few small scripts, with neither Streamlit nor plotly."""
    assets = f"../lab/assets/{VERSION}"
    links = ", ".join(f"<{assets}/{name}>; rel=modulepreload" for name in imported_by("phone.js"))
    code = request.path_params["code"]
    text = PAGE.substitute(assets=assets, code=code, dark=html.escape(dumps(IN_THE_DARK)))
    return HTMLResponse(text, headers={"Link": links, "Cache-Control": "no-cache"})


_ROOM = "/{prefix:path}room/{code:int}"
ROUTES = [
    Route("/room", lambda _: RedirectResponse("room/0")),  # whose page asks for the number
    Route("/{prefix:path}/room", lambda _: RedirectResponse("room/0")),
    Route(_ROOM, page),
    Route(f"{_ROOM}/", lambda request: RedirectResponse(f"../{request.path_params['code']}")),
    Route(f"{_ROOM}/open", _endpoint(open_room), methods=["POST"]),
    Route(f"{_ROOM}/ask", _endpoint(ask), methods=["POST"]),
    Route(f"{_ROOM}/move", _endpoint(move), methods=["POST"]),
    Route(f"{_ROOM}/end", _endpoint(end), methods=["POST"]),
    Route(f"{_ROOM}/answer", _endpoint(answer), methods=["POST"]),
    Route(f"{_ROOM}/projector", _endpoint(projector)),
    Route(f"{_ROOM}/phone", _endpoint(phone)),
]
