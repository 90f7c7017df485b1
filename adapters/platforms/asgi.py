"""Serves an ASGI app beside the rest of the bot."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Final

import uvicorn

from moonwarden.engine.errors import OperatorError

LARGEST_FRAME: Final = 8 * 2**20


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The program handles them itself."""
        yield


@asynccontextmanager
async def serving(
    app: Any, host: str, port: int, setting: str, largest_frame: int = LARGEST_FRAME
) -> AsyncIterator[int]:
    """Yields the port, which the system chooses if `port` is 0. `setting` is how the operator changes it."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise OperatorError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Set {setting} to a free port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log, and nothing below a warning: addresses may hold a token.
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=largest_frame,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        await task
