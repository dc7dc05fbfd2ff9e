"""The room in a real `serve`, with phones and lecterns that speak its protocol."""

import io
import json
import re
import secrets
import sqlite3
import subprocess
import zipfile
from contextlib import ExitStack, closing, contextmanager

import pytest
import requests
import websocket
from nbformat import v4, write

from benchmarks import harness
from qcog_widgets.app.serve.room import BURST
from qcog_widgets.app.serve.sockets import BAD_REQUEST, REFUSED
from qcog_widgets.room.ready import LINDA, ORDER, TAXI


class Line:
    def __init__(self, url, **options):
        self.socket = websocket.create_connection(url.replace("http", "ws"), timeout=60, **options)

    def send(self, **message):
        self.socket.send(json.dumps(message))
        return self

    def until(self, **wanted):
        """The next message with these values; ... stands for any."""
        while True:
            message = json.loads(self.socket.recv())
            if all(name in message and wanted[name] in (..., message[name]) for name in wanted):
                return message

    def close_code(self):
        while (frame := self.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2])


class Room:
    def __init__(self, folder, stack):
        self.folder, self.port, self.stack = folder, harness.free_port(), stack
        self.url = f"http://{harness.HOST}:{self.port}"
        cells = ["from qcog_widgets.room import Vote", "Vote('linda')", "Vote('order')"]
        write(v4.new_notebook(cells=list(map(v4.new_code_cell, cells))), folder / "index.ipynb")

    @contextmanager
    def running(self, *options):
        command = [harness.QCOG_WIDGETS, "serve", "--no-browser", f"--port={self.port}", *options]
        command += [f"--notebooks={self.folder}", f"--data={self.folder / 'data'}"]
        with harness.running(command, self.port) as self.process:
            self.lecturer = requests.Session()
            requests.get(f"{self.url}/join")
            self.lecturer.get(re.search(r"is (http://127\S+key=\S+)|$", self.log())[1] or self.url)
            yield self

    def log(self):
        self.process.log.seek(0)
        return self.process.log.read()

    def line(self, path, **options):
        line = Line(self.url + path, **options)
        self.stack.callback(line.socket.shutdown)
        return line

    def lectern(self):
        cookie = "; ".join(f"{one.name}={one.value}" for one in self.lecturer.cookies)
        return self.line("/room/socket", cookie=cookie)

    def show(self, lectern, ballot, stage):
        lectern.send(notebook="index.ipynb", vote=ballot.id, stage=stage)
        wanted = {"counts": ...} if stage == "revealed" else {"open": stage == "open"}
        return lectern.until(vote=ballot.id, **wanted)

    def phone(self, token=None):
        phone = self.line("/join/socket")
        phone.token = token or secrets.token_hex(16)
        phone.state = phone.send(phone=phone.token).until(show=...)
        return phone


def answer(phone, choices, asked=None):
    phone.send(phone=phone.token, round=(asked or phone.state)["round"], choices=choices)
    return phone.until(receipt=...)["receipt"]["saved"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ExitStack() as stack:
        room = Room(tmp_path_factory.mktemp("room"), stack)
        with room.running(f"--public-url={room.url}"):
            yield room
            assert "Traceback" not in room.log()


@pytest.fixture
def lectern(shared):
    """With Linda open, in a new class."""
    lectern = shared.lectern()
    lectern.send(command="start", name="").until(classes=...)
    shared.show(lectern, LINDA, "open")
    return lectern


def test_a_browsers_first_answer_stands_and_a_late_one_is_told_so(shared, lectern):
    phone, slow = shared.phone(), shared.phone()
    assert answer(phone, [1])
    again = shared.phone(phone.token)
    assert again.state["show"] == "answered"
    assert answer(again, [0])
    assert "counts" not in lectern.until(answers=1)
    assert sorted(shared.show(lectern, LINDA, "revealed")["counts"]) == [[0, 0], [0, 1]]
    assert not answer(slow, [0])
    # A receipt that was lost on the way is given again, although the vote has closed.
    assert answer(phone, [1])


def test_a_student_sees_one_condition_and_no_result(shared, lectern):
    one, other = shared.phone(), shared.phone()
    assert {json.dumps(phone.state["questions"]) for phone in (one, other)} == {
        json.dumps([[asked.text, asked.options]]) for (asked,) in LINDA.questions
    }
    assert set(one.state) == {"show", "round", "story", "questions"}
    page = requests.get(f"{shared.url}/voila/render/index.ipynb").text
    assert LINDA.id in page
    assert "Picture 100 women" not in page
    assert len(requests.get(f"{shared.url}/join").content) < 50_000


def test_without_the_secret_nothing_opens_exports_or_deletes(shared, lectern):
    assert shared.line("/room/socket").close_code() == REFUSED
    for path in ("/room", "/room?key=wrong", "/room/answers.zip", "/room/answers.zip?key=é"):
        assert requests.get(shared.url + path).status_code == 403
    for path in ("data/secret.txt", "data/votes.sqlite"):
        assert requests.get(f"{shared.url}/voila/render/{path}").status_code == 404
    with pytest.raises(websocket.WebSocketBadStatusException):
        shared.line("/room/socket", origin="http://localhost:1")
    assert shared.lecturer.get(f"{shared.url}/room/answers.zip").status_code == 200
    assert shared.lecturer.get(f"{shared.url}/room/answers.zip?class=none").status_code == 404


def test_only_a_declared_vote_opens(shared, lectern):
    for notebook, ballot in (("index.ipynb", TAXI), ("../index.ipynb", ORDER)):
        lectern.send(notebook=notebook, vote=ballot.id, stage="open").until(trouble=...)
    assert shared.phone().state["round"].endswith(LINDA.id)


def test_a_second_page_of_the_lecturers_leaves_the_vote_open(shared, lectern):
    second = shared.lectern().send(notebook="index.ipynb", vote=LINDA.id, stage="idle")
    assert second.until(vote=LINDA.id)["open"]
    shared.show(lectern, LINDA, "idle")
    assert shared.phone().state["show"] == "waiting"


def test_bad_or_excess_requests_are_refused_and_count_for_nothing(shared, lectern):
    phone = shared.phone()
    for choices in ([2], [-1], [True], [0.0], [0, 0], [], "0", None, [[0]]):
        assert not answer(phone, choices)
    named = {"phone": phone.token}
    for bad in ("[", "[]", '{"phone": 1}', json.dumps(named | {"round": "\ud800"})):
        (line := shared.line("/join/socket")).socket.send(bad)
        assert line.close_code() == BAD_REQUEST
    assert shared.line("/join/socket").send(phone="0" * 5000).close_code() == 1009
    assert shared.phone().send(phone="0" * 32).close_code() == BAD_REQUEST
    ping = websocket.ABNF.create_frame("{}", websocket.ABNF.OPCODE_TEXT).format()
    phone.socket.sock.sendall(ping * 4 * BURST)
    assert phone.close_code() == BAD_REQUEST
    lectern.send(command="start", name="x" * 61).until(trouble=...)
    assert shared.show(lectern, LINDA, "revealed")["answers"] == 0


def test_a_simulated_class_takes_no_answers_and_leaves_none(shared, lectern):
    real, during = shared.phone(), shared.phone()
    assert answer(real, [1])
    before = (shared.folder / "data/votes.sqlite").read_bytes()
    lectern.send(command="rehearse", on=True).until(rehearsing=True)
    assert not answer(during, [1])
    news = shared.show(lectern, LINDA, "revealed")
    assert (news["class"], news["answers"], news["pooled"]) == ("simulated", 60, news["counts"])
    assert (shared.folder / "data/votes.sqlite").read_bytes() == before
    lectern.send(command="rehearse", on=False).until(answers=1)


def test_an_answer_that_cannot_be_stored_is_not_acknowledged(shared, lectern):
    phone = shared.phone()
    with closing(sqlite3.connect(shared.folder / "data/votes.sqlite")) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        phone.send(phone=phone.token, round=phone.state["round"], choices=[1])
        assert phone.until(show=...) == {"show": "trouble"}
        assert "locked" in lectern.until(trouble=...)["trouble"]
    assert answer(phone, [1])


def test_killing_the_server_loses_no_acknowledged_answer(tmp_path):
    with ExitStack() as stack:
        room = Room(tmp_path, stack)
        with room.running():
            room.show(room.lectern(), LINDA, "open")
            # A proxy in front of a private server does not make its visitors the lecturer.
            proxied = {"X-Forwarded-For": "127.0.0.1"}
            assert requests.get(f"{room.url}/room", headers=proxied).status_code == 403
            phones = [room.phone() for _ in range(40)]
            assert all(answer(phone, [1]) for phone in phones[:20])
            for phone in phones[20:]:
                phone.send(phone=phone.token, round=phone.state["round"], choices=[1])
            room.process.kill()
        with room.running():
            lectern = room.lectern()
            assert room.show(lectern, LINDA, "open")["answers"] >= 20
            back = [room.phone(phone.token) for phone in phones]
            assert {phone.state["show"] for phone in back[:20]} == {"answered"}
            assert all(answer(phone, [1]) for phone in back)
            assert room.show(lectern, LINDA, "revealed")["counts"] == [[0, 20], [0, 20]]
            export = requests.get(f"{room.url}/room/answers.zip").content
    assert len(zipfile.ZipFile(io.BytesIO(export)).read("linda.csv").splitlines()) == 41


@pytest.mark.parametrize(
    ("option", "message"),
    [("--public-url=localhost/vote", "bare address"), ("--data=.", "file is not a database")],
)
def test_a_bad_option_is_refused_at_the_start(tmp_path, option, message):
    (tmp_path / "votes.sqlite").write_text("Not a database, but somebody's file. " * 9)
    command = [harness.QCOG_WIDGETS, "serve", "--no-browser", "--port=0", option]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, message in done.stderr) == (1, True)
    assert (tmp_path / "votes.sqlite").read_text().startswith("Not a database")
