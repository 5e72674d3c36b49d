"""This computer's addresses, and which of them a phone in the same room is likely to reach."""

import re
import sys
from dataclasses import dataclass
from ipaddress import IPv4Interface, IPv4Network

import ifaddr

from scoring.errors import InputError

# What Linux, macOS and Windows call the adapters of tunnels, containers and virtual machines.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|lx[cd]br|vbox|vmnet)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|docker|virtual",
    re.IGNORECASE,
)
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
_TYPED_HOST = re.compile(r"(?:https?://)?([a-z0-9_-]+(?:\.[a-z0-9_-]+)*)\.?/?")
_FIREWALL_ADVICE = {
    "win32": (
        "Allow Python when Windows asks, and set this Wi-Fi to Private. If it was once refused, "
        "tick Python under Windows Security, Firewall, Allow an app through firewall."
    ),
    "darwin": (
        "Allow Python's incoming connections when macOS asks. If it was once refused, "
        "allow it under System Settings, Network, Firewall, Options."
    ),
}


@dataclass(frozen=True)
class Address:
    host: str
    adapter: str = ""  # empty for a host that the user named


def own_addresses() -> list[Address]:
    """The IPv4 addresses of this computer but for loopback, the likeliest first."""
    found = [
        (IPv4Interface(f"{ip.ip}/{ip.network_prefix}"), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [
        Address(str(interface.ip), adapter)
        for interface, adapter in found
        if not interface.is_loopback
    ]


def _unlikeliness(interface: IPv4Interface, adapter: str) -> tuple[bool, ...]:
    """A sort key: the signs that no phone shares this network, the surest first.

    The default route is no guide: a VPN takes it over.
    """
    has_no_neighbours = interface.network.num_addresses <= 2
    # A computer is the first address of the network that it keeps for its virtual machines.
    is_gateway = int(interface.ip) == int(interface.network.network_address) + 1
    return (
        interface.is_link_local,
        has_no_neighbours or bool(_VIRTUAL.search(adapter)),
        is_gateway,
        not interface.is_private,
        interface.ip not in _HOME_NETWORKS,
    )


def addresses_to_offer(*preferred: str | None) -> list[Address]:
    """This computer's addresses, after the preferred hosts. With no network, just loopback."""
    own = {address.host: address for address in own_addresses()}
    hosts = dict.fromkeys([*filter(None, preferred), *own])
    return [own.get(host, Address(host)) for host in hosts] or [Address("127.0.0.1", "no network")]


def parse_host(typed: str) -> str:
    match = _TYPED_HOST.fullmatch(typed.strip().lower())
    if not match or match[1] == "0.0.0.0":
        raise InputError(
            f"{typed!r} is no address for a phone. Give a name or an IPv4 address with no port, "
            f"such as {addresses_to_offer()[0].host}."
        )
    return match[1]


def firewall_advice() -> str:
    """A firewall drops a phone's request unseen, so this cannot wait for a sign of trouble."""
    return _FIREWALL_ADVICE.get(sys.platform, "If there is a firewall, open the page's two ports.")
