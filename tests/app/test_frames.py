"""How `serve` answers the explorers of pages that have no kernel."""

import asyncio
import base64
import json
import socket
import time
from contextlib import ExitStack, closing, suppress
from unittest.mock import Mock

import psutil
import pytest
import requests
import websocket

from qcog_widgets.app.serve import drawing
from qcog_widgets.app.serve.drawing import DrawingProcesses
from qcog_widgets.app.serve.frames import MOST_WAITING, Frames, Turns
from qcog_widgets.explorers.conjunction import linda

PDF = {"kind": "download", "format": "pdf", "explorer": "conjunction.linda", "settings": {}}


def connect(server, **options):
    address = f"ws{server.url[4:]}/voila/render/frames"
    return closing(websocket.create_connection(address, timeout=60, **options))


def send(page, number=1, **fields):
    request = {"kind": "draw", "id": number, "view": "v", "values": {}, "settings": {}}
    page.send(json.dumps(request | {"explorer": "conjunction.linda"} | fields))


def ask(page, **fields):
    send(page, **fields)
    return json.loads(page.recv())


def test_a_reply_depends_on_its_request_alone(server):
    with connect(server) as page:
        moved = ask(page, settings={"feminist": 30}, values={"teller": 60})
        assert moved["caption"] == linda.scene(feminist=30, teller=60).caption
        assert ask(page)["values"] == linda.defaults
        again = ask(page, number=7, view="other")
        assert (again["id"], again["view"], again["values"]) == (7, "other", linda.defaults)
        refused = ask(page, settings={"teller": 60}, values={"teller": 999})
        assert "999" in refused["error"] and refused["values"]["teller"] == 60


@pytest.mark.parametrize("name", ["conjunction.np", "qcog_widgets.quantum.ray", None, ["a"]])
def test_only_the_courses_explorers_can_be_named(server, name):
    with connect(server) as page:
        assert set(ask(page, explorer=name)) == {"kind", "id", "view", "error"}


@pytest.mark.parametrize("message", ["nonsense", "[]", "[" * 5000, json.dumps({"a": "x" * 20_000})])
def test_what_is_no_request_closes_that_socket_quietly(server, message):
    before = server.errors()
    with connect(server) as page, connect(server) as other:
        page.send(message)
        assert page.recv() == ""
        assert "picture" in ask(other)
    assert server.errors() == before


def test_an_empty_request_gets_a_sign_of_life_that_is_for_no_view(server):
    with connect(server) as page:
        page.send("{}")
        assert json.loads(page.recv())["view"] is None


def test_a_page_from_another_site_cannot_connect(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        connect(server, origin="http://elsewhere.example")


def test_a_reader_who_does_not_read_is_skipped_to_the_newest_request(server):
    small = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]
    with connect(server, sockopt=small) as deaf, connect(server) as other:
        for number in range(1, 3001):
            send(deaf, number, values={"teller": number % 90})
            if number % 10 == 0:
                assert "picture" in ask(other)
        replies = [json.loads(deaf.recv())["id"]]
        while replies[-1] != 3000:
            replies.append(json.loads(deaf.recv())["id"])
    # Only as many as the system's buffers hold.
    assert replies == sorted(replies) and len(replies) < 1000


def test_frames_go_on_while_a_pdf_is_drawn(server):
    with connect(server) as page:
        send(page, kind="download", format="pdf")
        assert ask(page, number=2)["id"] == 2
        assert base64.b64decode(json.loads(page.recv())["pdf"]).startswith(b"%PDF")


def test_a_flood_of_pdfs_closes_that_socket_alone(server):
    before = server.errors()
    frame = websocket.ABNF.create_frame(json.dumps(PDF), websocket.ABNF.OPCODE_TEXT).format()
    with connect(server) as greedy, connect(server) as other:
        greedy.sock.sendall(frame * 2 * MOST_WAITING)
        assert len(list(iter(greedy.recv, ""))) < MOST_WAITING
        assert "pdf" in ask(other, **PDF)
    assert server.errors() == before


def test_a_process_is_renewed_when_it_is_old_or_dead_and_no_pdf_is_lost():
    processes = DrawingProcesses(1, life=2)

    async def draw():
        reply = json.loads(await processes.reply(json.dumps(PDF)))
        assert base64.b64decode(reply["pdf"]).startswith(b"%PDF")
        return processes._idle.queue[0]

    first, same, second = (asyncio.run(draw()) for _ in range(3))
    assert first is same is not second and first.returncode == 0 and first.stdin.closed
    second.kill()
    third = asyncio.run(draw())
    # As when the server ends.
    third.stdin.close()
    assert third.wait(60) == 0


def test_a_frame_that_no_process_could_start_for_is_drawn_when_one_can(monkeypatch):
    request = json.dumps(PDF | {"kind": "draw", "values": {}})

    async def ask_twice():
        with monkeypatch.context() as short_of_memory:
            short_of_memory.setattr(drawing, "Popen", Mock(side_effect=OSError))
            frames = Frames()
            first = await frames.reply(request)
        return first, await frames.reply(request)

    failed, drawn = map(json.loads, asyncio.run(ask_twice()))
    assert "Try again" in failed["error"] and drawn["caption"] == linda.scene().caption


def test_frames_outlive_the_processes_that_draw_them_which_end_with_the_server(
    serving, small_course
):
    with serving(small_course) as server, connect(server) as page:
        assert "picture" in ask(page)
        for process in (first := server.children()):
            process.kill()
        assert ask(page, values={"teller": 61})["values"]["teller"] == 61
        second = set(server.children()) - set(first)
        assert first and second and "Traceback" not in server.errors()
        server.kill()
        for process in second:
            with suppress(psutil.NoSuchProcess):
                # Nothing may be there to reap an orphan.
                while process.status() != psutil.STATUS_ZOMBIE:
                    assert time.time() < process.create_time() + 60
                    time.sleep(0.05)


def test_a_request_nested_as_deep_as_fits_does_not_stop_the_hall(server):
    for field in ("id", "view", "kind", "settings", "explorer"):
        with connect(server) as page:
            page.send(f'{{"{field}": {"[" * 8000}{"]" * 8000}}}')
            page.recv()
    with connect(server) as other:
        assert "picture" in ask(other)


def test_an_occasional_move_goes_ahead_of_twenty_drags():
    order = []

    class Reader:
        last_turn = 0

        def __init__(self, turns, drags):
            self.turns, self.drags = turns, drags
            turns.join(self)

        async def answer_one(self):
            order.append(self)
            if self.drags:
                self.turns.join(self)

    async def hall():
        turns = Turns(at_once=1)
        student, *others = Reader(turns, False), *(Reader(turns, True) for _ in range(20))
        while len(order) < 101:
            await asyncio.sleep(0)
        assert [order.count(one) for one in others] == [5] * 20
        turns.join(student)
        await asyncio.sleep(0)
        assert order[101] is student

    asyncio.run(hall())


# Windows' select takes 512 sockets. This one dies in the same way, and sooner.
WINDOWS = """
import selectors
from qcog_widgets.app.serve import capacity
capacity.socket_limit = lambda: 150
class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        assert len(self.get_map()) <= 150
        return super().select(timeout)
selectors.DefaultSelector = Selector
"""


def test_past_the_socket_limit_newcomers_are_refused_and_the_rest_carry_on(serving, small_course):
    with serving(small_course, before=WINDOWS) as server:
        with ExitStack() as stack:
            pages = []
            while (reply := requests.get(server.url)).ok:
                pages.append(stack.enter_context(connect(server)))
            assert reply.status_code == 503 and "The class is full" in reply.text
            assert len(pages) > 20
            address = ("localhost", int(server.url.rpartition(":")[2]))
            for _ in range(150):
                last = stack.enter_context(socket.create_connection(address))
            assert last.recv(200).endswith(b"The class is full.")
            assert "picture" in ask(pages[0])
        assert any(requests.get(server.url).ok for _ in range(100))
        assert "Traceback" not in server.errors()
