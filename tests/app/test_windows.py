"""What differs on Windows, by imitation. Its limit on sockets is in test_frames.py."""

import io
import mimetypes
import re
import socket
import threading
from contextlib import redirect_stdout
from types import SimpleNamespace

import psutil
import pytest
import requests
import segno

from qcog_widgets.app.serve.assets import Packed
from qcog_widgets.app.serve.invitation import invite, room_hosts
from qcog_widgets.app.site import preview_server

SCRIPT = ("text/javascript", "application/javascript")
ROOM, OTHER, UNPLUGGED = "192.0.2.7", "10.8.0.2", "192.0.2.1"


@pytest.mark.parametrize(
    ("room", "other"),
    [
        ("Wi-Fi", "Ethernet 2"),
        ("WLAN", "Ethernet"),
        ("Ethernet", "Ethernet 2"),
        ("Ethernet 3", "vEthernet (WSL)"),
        ("Ethernet", "WireGuard"),
        ("en0", "utun3"),
        ("wlan0", "docker0"),
    ],
)
def test_the_rooms_network_comes_before_a_vpn(monkeypatch, room, other):
    hosts = {other: OTHER, room: ROOM, "lo": "127.0.0.1", "eth8": "169.254.1.1", "wl9": UNPLUGGED}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in hosts.items()}
    states = {name: SimpleNamespace(isup=host != UNPLUGGED) for name, host in hosts.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert room_hosts() == [ROOM, OTHER]


@pytest.mark.parametrize(("encoding", "compact"), [("utf-8", True), ("cp1252", False)])
def test_the_invitation_has_its_qr_code_in_any_encoding(encoding, compact):
    addresses = [f"http://{host}:8866/" for host in (ROOM, OTHER)]
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding, newline="")) as stream:
        invite(addresses)
    stream.seek(0)
    printed, code = stream.read(), io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=compact)
    assert re.findall(r"http\S+", printed) == addresses
    assert code.getvalue() in printed
    assert "firewall" in printed


def test_a_computer_on_no_network_says_so(capsys):
    invite([])
    assert "on no network" in capsys.readouterr().out


def test_the_registry_cannot_make_a_script_plain_text(monkeypatch, tmp_path):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("widgets.js")[0] == "text/plain"
    assert Packed("widgets.js", b"").headers["Content-Type"].startswith(SCRIPT)
    (tmp_path / "widgets.js").touch()
    with preview_server(tmp_path) as server:
        threading.Thread(target=server.handle_request).start()
        reply = requests.get(f"http://127.0.0.1:{server.server_port}/widgets.js")
    assert reply.headers["Content-Type"] in SCRIPT
