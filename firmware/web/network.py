"""This computer's addresses and names, and telling local peers from others."""

import ipaddress
import os
import socket

import ifaddr

from boardside.engine.errors import BadInput

LOOPBACK = "127.0.0.1"


def listen(port: int, at_home: bool = False) -> socket.socket:
    """Open a listening socket: for the home network if `at_home`, and otherwise for this computer alone."""
    try:
        listener = socket.create_server(("" if at_home else LOOPBACK, port))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise BadInput(f"port {port} cannot be used ({why}); choose another with --port") from None
    listener.setblocking(False)
    return listener


def home_address() -> str | None:
    """The IPv4 address that a phone is most likely to reach. Routers mostly hand out 192.168.x.x."""
    addresses = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [ip for ip in addresses if ip.is_private and not ip.is_loopback and not ip.is_link_local]
    best = min(usable, key=lambda ip: (192, 10, ip.packed[0]).index(ip.packed[0]), default=None)
    return None if best is None else str(best)


def list_host_names() -> frozenset[str]:
    """This computer's host names. No site on the internet can have them."""
    name = socket.gethostname().lower().partition(".")[0]
    return frozenset({name, f"{name}.local"})


def is_loopback(peer: str | None) -> bool:
    return peer is not None and ipaddress.ip_address(peer).is_loopback


def is_at_home(peer: str | None) -> bool:
    """Whether a peer's address is private, and so not on the internet."""
    return peer is not None and not ipaddress.ip_address(peer).is_global
