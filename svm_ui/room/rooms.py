"""The rooms that this process holds. Nothing here is written to disk."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import TTLCache

from svm_core import BadData
from svm_ui.room.poll import Poll

MAX_ROOMS = 100
LIFETIME_HOURS = 3  # from a room's last question
DIGITS = 5


class Gone(BadData):
    def __init__(self, code: str) -> None:
        super().__init__(
            f"There is no room {code}. It has ended, or the server has restarted, or the number "
            "is mistyped."
        )


class NotTheLecturer(BadData):
    def __init__(self) -> None:
        super().__init__("Only the browser that opened this room can run it.")


class Full(BadData):
    def __init__(self) -> None:
        super().__init__(
            f"This server already holds {MAX_ROOMS} rooms. Try later, or run SVM Lab on your own "
            "computer."
        )


@dataclass
class Room:
    lecturer: str  # the token of the browser that opened it
    poll: Poll | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def new_code() -> str:
    return str(secrets.SystemRandom().randrange(10 ** (DIGITS - 1), 10**DIGITS))


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._rooms: TTLCache[str, Room] = TTLCache(MAX_ROOMS, 3600 * LIFETIME_HOURS, clock)
        self._lock = threading.Lock()

    def open(self, code: str, token: str) -> bool:
        """Returns whether the code was free."""
        with self._lock:
            if code in self._rooms:
                return False
            if len(self._rooms) >= MAX_ROOMS:  # the cache would otherwise end a running lecture
                raise Full
            self._rooms[code] = Room(token)
            return True

    def find(self, code: str) -> Room:
        with self._lock:
            self._rooms.expire()
            if room := self._rooms.get(code):
                return room
        raise Gone(code)

    def run_by(self, code: str, token: str) -> Room:
        room = self.find(code)
        if not secrets.compare_digest(room.lecturer.encode(), token.encode()):
            raise NotTheLecturer
        return room

    def ask(self, code: str, token: str, poll: Poll) -> None:
        room = self.run_by(code, token)
        with room.lock, self._lock:
            room.poll = poll
            self._rooms[code] = room  # which starts its lifetime again

    def end(self, code: str, token: str) -> None:
        self.run_by(code, token)
        with self._lock:
            self._rooms.pop(code, None)
