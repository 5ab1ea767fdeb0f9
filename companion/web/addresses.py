"""The names that this machine answers to, and the links that lead to it."""

from __future__ import annotations

import ipaddress
import re
import socket
from collections.abc import Iterable

# Reserved for documentation, so it stands for "anywhere else". Connecting a UDP socket sends nothing.
ELSEWHERE = ("192.0.2.1", 9)
# A hotspot has no route to elsewhere, only to its own network.
HOTSPOT_NEIGHBOUR = ("10.42.0.2", 9)
HOST_HEADER = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")


def lan_address() -> str:
    """The address at which a tablet finds this machine, or loopback where it is on no network."""
    for neighbour in (ELSEWHERE, HOTSPOT_NEIGHBOUR):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            if probe.connect_ex(neighbour) == 0:
                return str(probe.getsockname()[0])
    return "127.0.0.1"


def link(address: str, port: int, code: str) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/?code={code}"


def ip_of(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(name: str) -> bool:
    address = ip_of(name)
    return name == "localhost" if address is None else address.is_loopback


def name_in(host_header: str) -> str:
    """The header's name or address without its port, or "" where it is neither."""
    match = HOST_HEADER.fullmatch(host_header.lower())
    return (match["v6"] or match["name"].removesuffix(".")) if match else ""


def own_names(allowed: Iterable[str]) -> frozenset[str]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return frozenset({"localhost", machine, short, f"{short}.local", *map(name_in, allowed)} - {""})
