"""The socket to listen on, and the address at which others reach it."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from tracker import Refusal

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"  # noqa: S104 - only with --lan


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        hint = "choose another with --port, or any free one with --port 0."
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use, perhaps by Wreckage.", hint) from None
        cause = os.strerror(error.errno) if error.errno else error
        raise Refusal(f"Cannot listen on port {port}: {cause}.", hint) from None
    # Connections inherit it. Without it, a body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_on_lan(port: int) -> list[socket.socket]:
    """A socket for each network address, the likeliest first. Only that one must be free."""
    first, *others = lan_addresses()
    listeners = [listen(port, first)]
    for host in others:
        with suppress(Refusal):
            listeners.append(listen(port, host))
    return listeners


def lan_addresses() -> list[str]:
    """The computer's network addresses, the likeliest first. Finding them sends nothing."""
    listed = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = dict.fromkeys(IPv4Address(each) for each in listed if isinstance(each, str))
    if usable := [each for each in addresses if not (each.is_loopback or each.is_link_local)]:
        return [str(each) for each in sorted(usable, key=_rank)]
    raise Refusal("This computer is not on a network.", "join the one that the phones are on.")


def _rank(address: IPv4Address) -> int:
    """Home routers give out 192.168 or 10 addresses. Containers and VPNs mostly take others."""
    return {192: 0, 10: 1}.get(address.packed[0], 2) if address.is_private else 3
