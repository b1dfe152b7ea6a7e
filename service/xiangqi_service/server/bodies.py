"""Reads request bodies without a thread, within limits of size, time and memory."""

import asyncio
import time
from typing import Any

from granian.rsgi import ProtocolClosed, ProtocolError

from xiangqi_service.errors import BodyTooLargeError, InvalidRequestError, OverloadedError, RequestTimeoutError
from xiangqi_service.settings import Settings

_SMALL_BYTES = 16_384
_LARGEST_BODIES_HELD = 8


class BodyReader:
    """One worker's uploads. Small bodies, which is what validation sends, are never refused for want of memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._room = _LARGEST_BODIES_HELD * max(settings.max_body_bytes, settings.max_record_bytes)
        # One sweep over these costs far less than a timer for each request.
        self._reading_since: dict[asyncio.Task[Any], float] = {}

    async def read(self, protocol: Any, path: str, declared: int | None) -> bytes:
        """The whole body, which must be given to `release` when its request is answered."""
        limit = self._settings.max_record_bytes if path.startswith("/v1/records/") else self._settings.max_body_bytes
        task: Any = asyncio.current_task()
        self._reading_since[task] = time.monotonic()
        try:
            if declared is not None and declared <= _SMALL_BYTES and declared <= limit:
                body: bytes = await protocol()
            else:
                body = await self._read_in_parts(protocol, declared, limit)
        except asyncio.CancelledError:
            task.uncancel()
            raise RequestTimeoutError(f"The body did not arrive within {self._settings.body_timeout_ms} ms") from None
        except (ProtocolError, ProtocolClosed):
            raise InvalidRequestError("The body was broken off or badly framed") from None
        finally:
            self._reading_since.pop(task, None)
        if declared is not None and len(body) < declared:
            raise InvalidRequestError("The body is shorter than its Content-Length")
        if len(body) > _SMALL_BYTES:
            self._room -= len(body)
        return body

    def release(self, body: bytes) -> None:
        """Give back the room that a body took."""
        if len(body) > _SMALL_BYTES:
            self._room += len(body)

    def time_out_stalled(self) -> None:
        """End the reads that have had their time."""
        too_old = time.monotonic() - self._settings.body_timeout_ms / 1000
        for task in [task for task, since in self._reading_since.items() if since < too_old]:
            del self._reading_since[task]
            task.cancel()

    async def _read_in_parts(self, protocol: Any, declared: int | None, limit: int) -> bytes:
        too_large = f"The body is above the limit of {limit} bytes"
        if declared is not None and declared > limit:
            raise BodyTooLargeError(too_large)
        body = bytearray()
        try:
            async for part in protocol:
                body += part
                self._room -= len(part)
                if len(body) > limit:
                    raise BodyTooLargeError(too_large)
                if self._room < 0 and len(body) > _SMALL_BYTES:
                    raise OverloadedError("Too many large uploads are in progress; try again shortly", retry_after=1)
            return bytes(body)
        finally:
            self._room += len(body)
