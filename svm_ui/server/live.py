"""The socket that answers a scene with its picture, without waiting for a rerun of the page."""

import asyncio
import secrets
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_ui.server.pool import Pool, Visitor

MAX_MESSAGE = 1_000_000  # characters
MAX_CONNECTIONS = 300
CHARACTERS_PER_SECOND = 20e6  # the pace at which one connection is read
TOO_BIG, TRY_LATER, UNSUPPORTED = 1009, 1013, 1003


class Live:
    def __init__(self) -> None:
        self.pool = Pool()
        self.connections = 0

    async def serve(self, socket: WebSocket) -> None:
        if not await self.pool.start() or self.connections >= MAX_CONNECTIONS:
            await socket.close(TRY_LATER)  # Streamlit's page then draws the pictures
            return
        self.connections += 1
        newest: asyncio.Queue[str] = asyncio.Queue(1)  # all that a slow reader is ever owed

        def hear(reply: str) -> None:
            if newest.full():
                newest.get_nowait()
            newest.put_nowait(reply)

        visitor = Visitor(secrets.token_hex(8), hear)
        sending = asyncio.create_task(_send_all(socket, newest))
        try:
            await socket.accept()
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text")
                if text is None or len(text) > MAX_MESSAGE:
                    await socket.close(UNSUPPORTED if text is None else TOO_BIG)
                    break
                await self.pool.draw(visitor, text)
                await asyncio.sleep(0.004 + len(text) / CHARACTERS_PER_SECOND)
        finally:
            self.connections -= 1
            self.pool.forget(visitor)
            sending.cancel()


async def _send_all(socket: WebSocket, newest: asyncio.Queue[str]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the visitor has gone
        while True:
            await socket.send_text(await newest.get())
