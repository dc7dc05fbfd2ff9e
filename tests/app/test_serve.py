"""`qcog-widgets serve` as a real process, visited without a browser."""

import json
import re
import shutil
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import nbformat
import psutil
import pytest
import requests
import websocket
from jupyter_client.session import Session

from qcog_widgets.app.cli import main


@pytest.fixture(scope="module")
def lesson(server):
    return requests.get(f"{server.url}/voila/render/01_first.ipynb").text


@pytest.fixture(scope="module")
def own_server(serving, small_course, tmp_path_factory):
    """On a copy of the course, which a test may edit."""
    folder = shutil.copytree(small_course, tmp_path_factory.mktemp("own") / "course")
    with serving(folder) as process:
        process.folder = folder
        yield process


def kernel_of(html):
    return re.search(r'"kernelId": "(.+?)"', html)[1]


def test_it_listens_on_loopback_and_answers_only_to_that_name(server):
    listening = [link.laddr.ip for link in server.net_connections() if link.status == "LISTEN"]
    assert "127.0.0.1" in listening
    assert set(listening) <= {"127.0.0.1", "::1"}
    index = f"{server.url}/voila/render/index.ipynb"
    assert requests.get(index, headers={"Host": "course.example"}).status_code == 403


def test_the_root_is_the_index_which_needs_no_kernel(server):
    reply = requests.get(server.url)
    assert reply.url.endswith("/voila/render/index.ipynb")
    assert "<title>A course</title>" in reply.text
    assert "kernelId" not in reply.text


def test_a_lesson_runs_in_the_apps_python_and_its_source_stays_behind(lesson):
    assert "product 42" in lesson
    assert lesson.count("a stored result") == 1
    assert f"python {sys.executable} 6" in lesson
    assert "hidden_" not in lesson


def test_a_failed_cell_says_so_without_a_traceback(server):
    html = requests.get(f"{server.url}/voila/render/02_second.ipynb").text
    assert "failed to run" in html
    assert "afterafter" in html and "a stored result" in html
    assert "hidden_" not in html
    assert "NameError" not in html
    assert "Code cell 1 of 02_second.ipynb failed" in server.errors()


def test_a_page_of_packaged_explorers_runs_once_and_shows_them_as_they_were_left(server):
    one, other = (requests.get(f"{server.url}/voila/render/02_second.ipynb").text for _ in "ab")
    assert one == other and "kernelId" not in one
    assert not psutil.pid_exists(int(re.search(r"afterafter 6 (\d+)", one)[1]))
    assert '"teller": 61' in one


@pytest.mark.parametrize(
    "cell",
    [
        "view = linda(); view.observe(print, 'teller'); view",
        "import ipywidgets; ipywidgets.Tab([linda(), linda(key='b')])",
        "from dataclasses import replace\n"
        "linda.controls['teller'] = replace(linda.controls['teller'], high=85); linda()",
    ],
    ids=["observed", "tabs", "altered"],
)
def test_a_page_that_the_package_alone_cannot_answer_gets_a_kernel(own_server, cell):
    source = f"from qcog_widgets.explorers.conjunction import linda\n{cell}"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbformat.write(notebook, own_server.folder / "03_own.ipynb")
    assert kernel_of(requests.get(f"{own_server.url}/voila/render/03_own.ipynb").text)


def test_saving_a_module_beside_the_notebook_renews_its_page(own_server):
    page = f"{own_server.url}/voila/render/02_second.ipynb"
    assert "afterafter 6" in requests.get(page).text
    (own_server.folder / "beside.py").write_text("SIX = 'six'")
    assert "afterafter six" in requests.get(page).text


@pytest.mark.parametrize("content", ["", "{}", "[1]"])
def test_a_damaged_notebook_is_named_and_spoils_no_other_page(own_server, content):
    (own_server.folder / "04_empty.ipynb").write_text(content)
    assert requests.get(own_server.url).ok
    reply = requests.get(f"{own_server.url}/voila/render/04_empty.ipynb")
    assert reply.status_code == 500 and "04_empty.ipynb is not a notebook" in reply.text
    assert str(own_server.folder) not in reply.text


@pytest.mark.parametrize("name", ["pictures/01_first.png", "a b.JPG", "c.jpeg", "d.pdf"])
def test_a_file_that_a_page_refers_to_is_served(server, name):
    assert requests.get(f"{server.url}/voila/render/{name}").text == name
    assert "Dead link in index.ipynb: gone.pdf" in server.errors()


def test_a_page_that_asks_for_a_kernel_from_before_a_restart_leaves_no_traceback(server):
    before = server.errors()
    assert requests.get(f"{server.url}/api/kernels/a-b").status_code == 404
    assert not requests.post(f"{server.url}/voila/api/shutdown/a-b").ok
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        websocket.create_connection(f"ws{server.url[4:]}/api/kernels/a-b/channels?session_id=c")
    assert requests.get(f"{server.url}/nothing").status_code == 404
    assert server.errors() == before


@pytest.mark.parametrize(
    "path",
    [
        "voila/files/01_first.ipynb",
        "voila/api/contents/01_first.ipynb",
        "voila/tree",
        "voila/render/marks.csv",
        "voila/render/analysis.png",
        "voila/render/beside.py",
        "voila/files/analysis.png",
        "voila/render/missing.ipynb",
        "voila/render/..%2Findex.ipynb",
        "voila/templates/qcog/static/..%2Fserver.py",
        "api/kernels",
    ],
)
def test_nothing_else_is_served(server, path):
    reply = requests.get(f"{server.url}/{path}")
    assert reply.status_code == 404
    assert "Traceback" not in reply.text


def test_voilas_scripts_are_compressed_and_sent_once(server, lesson):
    script = server.url + re.search(r'src="([^"]+/voila\.js)"', lesson)[1]
    packed, plain = requests.get(script), requests.get(script, headers={"Accept-Encoding": ""})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert (
        requests.get(script, headers={"If-None-Match": packed.headers["Etag"]}).status_code == 304
    )
    assert packed.content == plain.content


def test_a_kernel_runs_no_code_for_the_browser_and_sends_it_no_traceback(server, lesson):
    address = f"ws{server.url[4:]}/api/kernels/{kernel_of(lesson)}/channels?session_id=test"
    moved = {"method": "update", "state": {"value": 3}}
    with closing(websocket.create_connection(address, timeout=60)) as connection:
        for kind, content in [
            ("execute_request", {"code": "1", "silent": False}),
            ("comm_msg", {"comm_id": re.search(r"model (\w{32})", lesson)[1], "data": moved}),
        ]:
            request = Session().msg(kind, content) | {"channel": "shell"}
            connection.send(json.dumps(request, default=str))
        heard = []
        for reply in map(json.loads, connection):
            heard.append(reply)
            answers = reply["parent_header"].get("msg_id") == request["msg_id"]
            if answers and reply["content"].get("execution_state") == "idle":
                break
    assert "echo_update" in str(heard)
    assert "execute_request" not in str(heard)
    assert "hidden_callback" not in str(heard)


def test_a_full_class_says_so_and_stopping_leaves_no_kernel(serving, small_course):
    with serving(small_course, "--max-kernels=1") as server, requests.Session() as student:
        page = f"{server.url}/voila/render/01_first.ipynb"
        first = student.get(page)
        refused = requests.get(page)
        assert refused.status_code == 503
        assert "The class is full" in refused.text
        assert requests.get(server.url).ok
        leave = f"{server.url}/voila/api/shutdown/{kernel_of(first.text)}"
        assert student.post(leave, data={"_xsrf": student.cookies["_xsrf"]}).ok
        second = requests.get(page).text
        [kernel] = [one for one in server.children() if "ipykernel_launcher" in one.cmdline()]
        address = f"ws{server.url[4:]}/api/kernels/{kernel_of(second)}/channels?session_id=test"
        with closing(websocket.create_connection(address)):
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        assert not kernel.is_running()
        assert "Traceback" not in server.errors()


def test_a_kernel_whose_page_has_gone_is_given_to_a_newcomer(serving, small_course):
    impatient = "from qcog_widgets.app.serve import capacity; capacity.KEPT_WHEN_FULL *= 0"
    with serving(small_course, "--max-kernels=1", before=impatient) as server:
        page = f"{server.url}/voila/render/01_first.ipynb"
        gone, present = (kernel_of(requests.get(page).text) for _ in "ab")
        assert requests.get(f"{server.url}/api/kernels/{gone}").status_code == 404
        address = f"ws{server.url[4:]}/api/kernels/{present}/channels?session_id=test"
        with closing(websocket.create_connection(address, timeout=60)) as connection:
            connection.recv()
            assert requests.get(page).status_code == 503


def test_sharing_listens_on_the_network_under_any_name(serving, small_course):
    with serving(small_course, "--share") as server:
        assert "0.0.0.0" in [link.laddr.ip for link in server.net_connections()]
        index = f"{server.url}/voila/render/index.ipynb"
        assert requests.get(index, headers={"Host": "lectern.example"}).ok


def test_a_taken_port_gets_a_clear_message(small_course, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", f"--port={port}", f"--notebooks={small_course}"]) == 1
    assert f"Port {port} is already in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--port=70000", "--port must be from 0 to 65535"),
        ("--max-kernels=0", "--max-kernels must be from 1 to 100"),
        ("--max-kernels=101", "--max-kernels must be from 1 to 100"),
        ("--notebooks=nowhere", "nowhere has no index.ipynb"),
        ("--notebooks=~/nowhere", f"{Path.home() / 'nowhere'} has no index.ipynb"),
    ],
)
def test_bad_options_are_refused(option, message, capsys):
    assert main(["serve", option]) == 1
    assert message in capsys.readouterr().err
