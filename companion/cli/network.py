"""This machine's addresses, for `--lan`."""

import ipaddress
import socket

import ifaddr
from django.conf import settings

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
WILDCARDS = (EVERYWHERE, "::")


def origin(host: str, port: int) -> str:
    return f"http://{_in_url(host)}:{port}"


def open_to_lan(host: str, port: int) -> None:
    addresses = own_addresses() if host in WILDCARDS else [host]
    name = socket.gethostname()
    settings.LAN = True
    settings.LAN_ORIGIN = origin(addresses[0], port)
    settings.ALLOWED_HOSTS = [
        *settings.ALLOWED_HOSTS,
        *map(_in_url, addresses),
        name,
        f"{name}.local",
    ]


def own_addresses() -> list[str]:
    """The likeliest to be the room's Wi-Fi first. The network itself is not asked."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return sorted({ip for ip in found if isinstance(ip, str)} | {LOOPBACK}, key=_unlikeliness)


def _unlikeliness(text: str) -> tuple[bool, ...]:
    address = ipaddress.ip_address(text)
    home, office = text.startswith("192.168."), text.startswith("10.")
    return address.is_loopback, address.is_link_local, not home, not office, not address.is_private


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
