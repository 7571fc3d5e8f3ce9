"""Listen, and give each peer a session. Whatever one of them does ends only its own."""

import asyncio
import ipaddress
import os
import socket
from contextlib import suppress

from max3.config.errors import MaxError, explain
from max3.interfaces.wyoming.peer import LARGEST_PART, Peer
from max3.interfaces.wyoming.services import Services
from max3.interfaces.wyoming.session import Session

MOST_PEERS = 16  # Home Assistant connects once for each request, and a house has fewer rooms


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first, as "localhost" is to most clients.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda found: found[0])
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        why = os.strerror(code).lower() if code > 0 else "no such host"
        raise MaxError(f"Can't listen on {host[:80]} port {port}: {why}. Choose another --host or --port.") from None


def is_exposed(address: str) -> bool:
    """Whether other machines can reach it."""
    return not ipaddress.ip_address(address).is_loopback


def exposure(is_guest: bool) -> str:
    """For a server that other machines can reach."""
    powers = (
        "use MAX's hearing and voice, and ask what a guest may, which includes every file in its world knowledge"
        if is_guest
        else "speak as that member: hear, change and erase all that MAX holds on them, and hear what others share"
    )
    return (
        "Warning: Wyoming has no authentication and no encryption. "
        f"Anyone who can reach this port can {powers}. Anyone who can watch the network can hear all that is said."
    )


class Server:
    def __init__(self, services: Services) -> None:
        self._services, self._peers = services, 0

    async def serve(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        server = await asyncio.start_server(self._attend, sock=listener, limit=LARGEST_PART)
        try:
            await asyncio.Event().wait()  # `serve_forever` would wait for every peer to leave
        finally:
            server.close()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Nothing is raised: asyncio would log it, and it may quote someone."""
        peer = Peer(reader, writer)
        with suppress(asyncio.CancelledError):
            try:
                await self._converse(peer)
            except (ConnectionError, TimeoutError, asyncio.IncompleteReadError):
                pass
            except Exception as error:
                await peer.refuse(explain(error))
            await peer.close()
        writer.transport.abort()

    async def _converse(self, peer: Peer) -> None:
        if self._peers >= MOST_PEERS:
            raise MaxError(f"MAX already has {MOST_PEERS} Wyoming clients. Try again when one has left.")
        self._peers += 1
        try:
            await Session(peer, self._services).run()
        finally:
            self._peers -= 1
