"""The direct line, from a page's socket to a real kernel and back."""

import json
import re
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
import requests
import websocket
from nbformat import v4, write

from benchmarks import harness
from qcog_widgets.explorers.conjunction import linda
from qcog_widgets.widgets import RELAY_VARIABLE

CELL = "from qcog_widgets.explorers.conjunction import linda\nlinda()"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("relay")
    for name, cells in (("index", []), ("try", [v4.new_code_cell(CELL)])):
        write(v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    with harness.course_app(f"--notebooks={folder}") as url:
        yield url


def open_lesson(app):
    html = requests.get(f"{app}/voila/render/try.ipynb").text
    kernel_id, process, name = (
        re.search(rf'"{field}": "([\w-]+)"', html)[1] for field in ("kernelId", "process", "line")
    )
    children = psutil.Process().children(recursive=True)
    [kernel] = [child for child in children if kernel_id in " ".join(child.cmdline())]
    return SimpleNamespace(url=f"ws{app[4:]}/api/qcog-line/{process}", name=name, kernel=kernel)


@pytest.fixture(scope="module")
def lesson(app):
    return open_lesson(app)


def connect(url, **options):
    return closing(websocket.create_connection(url, timeout=30, **options))


def draw(line, name, **values):
    line.send(json.dumps([name, {"kind": "draw", "values": values}]))
    return json.loads(line.recv())


def status(url, **options):
    with pytest.raises(websocket.WebSocketBadStatusException) as refusal:
        connect(url, **options)
    return refusal.value.status_code


def test_a_frame_reaches_every_page_of_its_kernel_and_no_other(app, lesson):
    other = open_lesson(app)
    with connect(lesson.url) as one, connect(lesson.url) as two, connect(other.url) as apart:
        name, reply = draw(one, lesson.name, teller=60)
        assert reply["picture"]["svg"] == linda.scene(teller=60).svg()
        assert json.loads(two.recv()) == [name, reply]
        apart.send(json.dumps([lesson.name, {"kind": "draw", "values": {"teller": 1}}]))
        assert draw(apart, other.name)[1]["values"] == linda.defaults


def test_nonsense_is_ignored_and_bad_values_are_refused(lesson):
    with connect(lesson.url) as line:
        for nonsense in ["", "{", "7", "[[], 1]", '["nobody", {}]', "a\nb", "[" * 100_000]:
            line.send(nonsense)
        line.send_binary(b"\xff")
        assert "from 0 to 100°" in draw(line, lesson.name, teller=500)[1]["error"]


def test_other_sites_and_unknown_kernels_are_refused(lesson):
    assert status(lesson.url, origin="http://course.example") == 403
    assert status(lesson.url + "0") == 404


@pytest.mark.parametrize("greeting", ["guess intruder\n", "x" * 1000])
def test_only_a_kernel_with_the_password_can_join(app, lesson, greeting):
    port = int(lesson.kernel.environ()[RELAY_VARIABLE].split()[0])
    with socket.create_connection((harness.HOST, port), timeout=30) as stranger:
        stranger.sendall(greeting.encode())
        assert stranger.recv(1) == b""
    assert status(f"ws{app[4:]}/api/qcog-line/intruder") == 404


def test_the_line_closes_with_its_kernel(app):
    lesson = open_lesson(app)
    with connect(lesson.url) as line:
        lesson.kernel.kill()
        assert line.recv() == ""
    assert status(lesson.url) == 404


def test_any_jupyter_server_has_the_relay_behind_its_token(tmp_path):
    port = harness.free_port()
    options = [f"--port={port}", "--allow-root", f"--ServerApp.root_dir={tmp_path}"]
    command = [sys.executable, "-m", "jupyter_server", "--ServerApp.base_url=/a/", *options]
    with harness.running(command, port, JUPYTER_TOKEN="test", JUPYTER_CONFIG_DIR=str(tmp_path)):
        url = f"ws://{harness.HOST}:{port}/a/api/qcog-line/nobody"
        assert status(url) == 403
        assert status(f"{url}?token=test") == 404
