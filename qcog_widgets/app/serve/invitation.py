"""How a class finds a shared server: this computer's addresses, and a QR code for the likeliest."""

import ipaddress
import socket
import sys

import psutil
import segno

# Phones are on the wifi. Windows gives a VPN or a virtual machine a name like "Ethernet 2", and
# macOS calls its wifi en0, so among wired names the first is the likeliest.
_LIKELIEST_FIRST = [("wl", "wi-fi", "wifi", "wireless"), ("en", "eth"), ("",)]


def room_hosts() -> list[str]:
    """This computer's IPv4 addresses: wifi, then Ethernet, then VPNs and bridges."""
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (_rank(name), name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
        if not ((host := ipaddress.ip_address(entry.address)).is_loopback or host.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _rank(adapter: str) -> int:
    return [adapter.lower().startswith(names) for names in _LIKELIEST_FIRST].index(True)


def invite(addresses: list[str]) -> None:
    if not addresses:
        print("This computer is on no network, so nobody else can join yet.")
        return
    print(f"Anyone on this network can join at {addresses[0]}")
    # Git Bash on Windows has no block characters. The larger code is drawn in ASCII.
    has_blocks = b"?" not in "▀▄█".encode(sys.stdout.encoding, "replace")
    segno.make_qr(addresses[0]).terminal(sys.stdout, compact=has_blocks)
    for address in addresses[1:]:
        print(f"If that does not open, try {address}")
    print("If a firewall asks, allow Python on this network, even where it is called public.")
