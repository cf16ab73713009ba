"""This machine's addresses, for `--lan`."""

import ipaddress
import socket
from collections.abc import Iterable
from contextlib import suppress

import ifaddr
from django.conf import settings

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
WILDCARDS = (EVERYWHERE, "::")
_NOWHERE = "203.0.113.1"  # reserved for documentation, so only the default route leads there


def origin(host: str, port: int) -> str:
    return f"http://{_in_url(host)}:{port}"


def open_to_lan(host: str, port: int) -> None:
    adapters = own_addresses()
    addresses = _likeliest_first(adapters) if host in WILDCARDS else [host]
    usable = [each for each in addresses if not each.startswith("127.")] or addresses
    name = socket.gethostname()
    settings.LAN = True
    settings.LAN_ORIGINS = {origin(each, port): adapters.get(each, "") for each in usable}
    settings.LAN_ORIGIN = origin(usable[0], port)
    settings.ALLOWED_HOSTS = [
        *settings.ALLOWED_HOSTS,
        *map(_in_url, addresses),
        name,
        f"{name}.local",
    ]


def is_answering(host: str, port: int) -> bool:
    """Whether this machine has a server there already. Binding would not tell: macOS and Windows
    let one server have a port on 127.0.0.1 while another has it on 0.0.0.0."""
    address = LOOPBACK if host in WILDCARDS else host
    if address not in own_addresses():
        return False
    with suppress(OSError), socket.create_connection((address, port), timeout=0.2):
        return True
    return False


def own_addresses() -> dict[str, str]:
    """The IPv4 ones, each with its adapter's name."""
    found = ((ip.ip, each.nice_name) for each in ifaddr.get_adapters() for ip in each.ips)
    return {LOOPBACK: ""} | {ip: name for ip, name in found if isinstance(ip, str)}


def _likeliest_first(addresses: Iterable[str]) -> list[str]:
    """To be the room's Wi-Fi. A virtual machine's network looks like one, but leads nowhere."""
    routed = _default_route_address()
    return sorted(addresses, key=lambda each: (each != routed, _unlikeliness(each), each))


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only looks the route up."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as lookup:
        lookup.connect((_NOWHERE, 9))
        return str(lookup.getsockname()[0])
    return None


def _unlikeliness(text: str) -> tuple[bool, ...]:
    address = ipaddress.ip_address(text)
    home, office = text.startswith("192.168."), text.startswith("10.")
    return address.is_loopback, address.is_link_local, not home, not office, not address.is_private


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
