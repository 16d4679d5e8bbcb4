"""The board on which all the server's processes post their results, so that work is done once.

A key is a digest of the whole problem, so a result is of use only to one who has its points.
"""

import threading
from concurrent.futures import Future
from enum import Enum
from typing import Protocol

from cachetools import TTLCache

MAX_BYTES, SECONDS = 40_000_000, 600

Answer = Future[bytes | None]


class Keep(Enum):
    """Who gets a result, besides those who are already waiting for it."""

    NOBODY = 0
    ASKERS = 1  # they alone get it again
    EVERYONE = 2


class Board(Protocol):
    def ask(self, key: bytes, visitor: str, claims: bool) -> Answer:
        """The result, or None. One who `claims` waits for any work on it that is under way, and
        on getting None must do that work, and `finish`."""

    def finish(self, key: bytes, result: bytes | None, keep: Keep) -> None:
        """With no result, the work passes to the next who is waiting."""


class MainBoard:
    """The one that holds the results. Workers reach it through their pipes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._results: TTLCache[bytes, tuple[bytes, set[str] | None]] = TTLCache(
            MAX_BYTES, SECONDS, getsizeof=lambda entry: len(entry[0])
        )
        self._claims: dict[bytes, list[tuple[str, Answer]]] = {}  # the first is doing the work

    def ask(self, key: bytes, visitor: str, claims: bool) -> Answer:
        answer = Answer()
        with self._lock:
            result, audience = self._results.get(key, (None, None))
            if audience is not None and visitor not in audience:
                result = None
            if claims and result is None:
                line = self._claims.setdefault(key, [])
                line.append((visitor, answer))
                if len(line) > 1:
                    return answer
        answer.set_result(result)
        return answer

    def finish(self, key: bytes, result: bytes | None, keep: Keep) -> None:
        with self._lock:
            line = self._claims.pop(key)
            told = line[1:]
            if result is None and told:
                self._claims[key], told = told, told[:1]
            elif result and keep != Keep.NOBODY and len(result) <= MAX_BYTES:
                askers = {visitor for visitor, _ in line}
                self._results[key] = result, askers if keep == Keep.ASKERS else None
        for _, answer in told:
            answer.set_result(result)
