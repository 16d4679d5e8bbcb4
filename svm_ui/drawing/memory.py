"""Doing each piece of work once, whoever asks for it, and in whichever process."""

import copy
import hashlib
import io
import pickle
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, cast

from cachetools import TTLCache

from svm_core import SVMError
from svm_core.errors import OutOfTime
from svm_ui.drawing.board import SECONDS, Answer, Board, Keep, MainBoard

NEARBY_BYTES = 15_000_000


board: Board = MainBoard()  # a worker puts its line to the server's board here
visitor: ContextVar[str] = ContextVar("visitor", default="")
waiting: ContextVar[Callable[[Answer], bytes | None]] = ContextVar("waiting", default=Answer.result)

# This process's own copies, which spare a drag the round trip to the board.
_nearby: TTLCache[bytes, tuple[object, int]] = TTLCache(
    NEARBY_BYTES, SECONDS, getsizeof=lambda entry: entry[1]
)
_lock = threading.Lock()


def remembered[Value](
    key: object,
    compute: Callable[[], Value],
    keep: bool = True,
    timed_out: Callable[[Value], bool] = lambda _: False,
) -> Value:
    """`compute()`, or what it returned or raised for anyone under this key.

    Running out of time is never remembered. A value that only reports it, for some part of the
    work, is kept for those who waited for it, so that their next picture can build on it.
    """
    name = _digest(key)
    value = _near(name)
    if value is None and not keep:
        return compute()
    if value is None:
        value = _ask(name, claims=True)
    if value is None:
        value = _work(name, compute, timed_out)
    if isinstance(value, SVMError):
        raise copy.copy(value)
    return cast(Value, value)


def recalled(key: object) -> Any:
    """What `remembered` would return with no work and no waiting, or else None."""
    name = _digest(key)
    value = _near(name)
    if value is None:
        value = _ask(name, claims=False)
    return None if isinstance(value, SVMError) else value


def _digest(key: object) -> bytes:
    pickler = pickle.Pickler(written := io.BytesIO())
    pickler.fast = True  # or the bytes would depend on which equal parts are the same object
    pickler.dump(key)
    return hashlib.sha256(written.getvalue()).digest()


def _near(name: bytes) -> object:
    with _lock:
        return _nearby.get(name, (None, 0))[0]


def _keep_near(name: bytes, value: object, keep: Keep, size: int) -> None:
    if keep == Keep.EVERYONE and size <= NEARBY_BYTES:
        with _lock:
            _nearby[name] = value, size


def _ask(name: bytes, claims: bool) -> object:
    def pass_on(answer: Answer) -> None:
        if claims and answer.result() is None:
            board.finish(name, None, Keep.NOBODY)

    answer = board.ask(name, visitor.get(), claims)
    try:
        posted = waiting.get()(answer)
    except BaseException:
        answer.add_done_callback(pass_on)
        raise
    if posted is None:
        return None
    value, keep = pickle.loads(posted)  # it was made by one of our own processes
    _keep_near(name, value, keep, len(posted))
    return value


def _work[Value](
    name: bytes, compute: Callable[[], Value], timed_out: Callable[[Value], bool]
) -> object:
    value: object
    posted, keep = None, Keep.NOBODY
    try:
        try:
            value = found = compute()
            keep = Keep.ASKERS if timed_out(found) else Keep.EVERYONE
        except SVMError as error:
            value = copy.copy(error)  # without its traceback, which would keep the solve's arrays
            keep = Keep.NOBODY if isinstance(error, OutOfTime) else Keep.EVERYONE
        posted = pickle.dumps((value, keep))
        _keep_near(name, value, keep, len(posted))
        return value
    finally:
        board.finish(name, posted, keep)
