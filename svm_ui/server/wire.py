"""What the server and its workers say to each other, over each worker's standard streams."""

import msgspec

from svm_ui.drawing.board import Keep

HEADER = 4  # bytes, which give the length of the message that follows


class Message(msgspec.Struct, tag=True, array_like=True):
    def framed(self) -> bytes:
        body = msgspec.msgpack.encode(self)
        return len(body).to_bytes(HEADER) + body


class Draw(Message):
    job: int
    visitor: str
    question: str
    last_seconds: float | None  # the work that this visitor's last change took


class Cancel(Message):
    job: int


class Forget(Message):
    visitor: str


class Told(Message):
    """The board's answer to an `Ask`."""

    ticket: int
    result: bytes | None


class Ready(Message):
    pass


class Note(Message):
    """For the browser, about a picture that is taking long."""

    job: int
    text: str


class Drawn(Message):
    job: int
    reply: str
    seconds: float | None  # None if it was no change's first picture


class Ask(Message):
    ticket: int
    key: bytes
    visitor: str
    claims: bool


class Finish(Message):
    key: bytes
    result: bytes | None
    keep: Keep


to_worker = msgspec.msgpack.Decoder(Draw | Cancel | Forget | Told)
from_worker = msgspec.msgpack.Decoder(Ready | Note | Drawn | Ask | Finish)
