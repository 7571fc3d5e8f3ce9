"""One peer's connection, as whole events of a bounded size and in a bounded time."""

import asyncio
from contextlib import suppress
from typing import cast

from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event

from max3.config.errors import MaxError

LARGEST_PART = 1 << 20  # bytes of an event's header, of its data or of its payload
PATIENCE_S = 60  # a peer that neither sends nor reads would keep its place for ever
LINGER_S = 2
MALFORMED = "That is not a well-formed Wyoming event. Check the client."
TOO_LARGE = f"That event is larger than {LARGEST_PART >> 20} MB. Send less at a time."


class Peer:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def receive(self) -> Event | None:
        """None once it has hung up."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                # The library reads as many bytes as a header claims, so it reads through the two methods below.
                event = await async_read_event(cast(asyncio.StreamReader, self))
        except (AttributeError, KeyError, TypeError, RecursionError):
            raise MaxError(MALFORMED) from None
        if event is None and self._reader.at_eof():
            return None
        if event is None or not isinstance(event.type, str) or not isinstance(event.data or {}, dict):
            raise MaxError(MALFORMED)
        return Event(event.type, event.data or {}, event.payload)

    async def readline(self) -> bytes:
        try:
            return await self._reader.readline()
        except ValueError:
            raise MaxError(TOO_LARGE) from None

    async def readexactly(self, count: int) -> bytes:
        if count > LARGEST_PART:
            raise MaxError(TOO_LARGE)
        return await self._reader.readexactly(count)

    async def send(self, message: Eventable) -> None:
        async with asyncio.timeout(PATIENCE_S):
            await async_write_event(message.event(), self._writer)

    async def refuse(self, why: str) -> None:
        """It hangs up as well, since Home Assistant may pass over an error and wait on."""
        with suppress(OSError):
            async with asyncio.timeout(LINGER_S):
                await self.send(Error(why))
                self._writer.write_eof()
                while await self._reader.read(LARGEST_PART):  # closing with any unread would destroy the error too
                    pass

    async def close(self) -> None:
        """Once it has taken what was sent."""
        self._writer.close()
        with suppress(OSError):
            await asyncio.wait_for(self._writer.wait_closed(), PATIENCE_S)
