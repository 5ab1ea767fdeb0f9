"""The names that this machine answers to, and the links that lead to it."""

from __future__ import annotations

import ipaddress
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr

from companion.web.access.codes import Role

WILDCARDS = ("0.0.0.0", "::")
# Networks that exist inside this machine or through a tunnel, where no tablet is.
VIRTUAL_ADAPTER = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|wg|tailscale|.*virtual", re.IGNORECASE)
HOST_HEADER = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class Addresses:
    """Where the table listens, and the other names that it answers to."""

    bound: str
    port: int
    https_port: int
    names: tuple[str, ...] = ()
    https_name: str | None = None
    """The name on the host's own certificate."""

    def https_root(self, asked: str) -> str:
        return root_url(self.https_name or asked, self.https_port, "https")


def own_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address, after its adapter's name."""
    return [(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]


def lan_address() -> str:
    """The address at which a tablet finds this machine, or loopback where it is on no network."""
    return likeliest(own_addresses())


def likeliest(addresses: Iterable[tuple[str, str]]) -> str:
    """Chooses among adapters' names and their IPv4 addresses."""

    def doubts(candidate: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = candidate[0], ipaddress.ip_address(candidate[1])
        return address.is_loopback, address.is_link_local, bool(VIRTUAL_ADAPTER.match(adapter)), not address.is_private

    return min(addresses, key=doubts, default=("", "127.0.0.1"))[1]


def reachable_at(bound: str) -> str:
    """The address to put in a link, for a server that listens on this one."""
    return lan_address() if bound in WILDCARDS else bound


def root_url(address: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}/"


def link(address: str, port: int, role: Role, code: str) -> str:
    """The host's and the camera's lead to a plain page, which takes the code from the fragment to https."""
    return root_url(address, port) + (f"?code={code}" if role is Role.GUEST else f"{role}#code={code}")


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
