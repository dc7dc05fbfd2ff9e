"""The room's addresses: /join for phones, and /room for the lecturer, each with a socket."""

import os
import re
import time
from functools import cache
from importlib.resources import files
from typing import Any

import segno
from tornado.web import HTTPError, RedirectHandler

from qcog_widgets.room.ballot import LONGEST_NAME
from qcog_widgets.room.exports import archive
from qcog_widgets.room.hall import Hall, Lectern, Phone
from qcog_widgets.room.store import STORAGE_ERRORS
from qcog_widgets.room.vote import SERVED
from qcog_widgets.widgets import frontend

from .access import Access
from .pages import Edition
from .problems import ErrorPage, Problem
from .sockets import BAD_REQUEST, BUSY, REFUSED, JsonSocket, Message

# Limits are by connection, never by address: a whole class may share one.
MOST_PHONES = 2000
BURST, EACH_SECOND = 30, 5


def room_routes(access: Access, edition: Edition) -> list[Any]:
    # Kernels inherit it, so a vote knows that its page can reach a room.
    os.environ[SERVED] = "1"
    room = {"hall": Hall(access.folder), "access": access}
    return [
        (r"/join", _Join),
        (r"/(join|room)/", RedirectHandler, {"url": "/{0}", "permanent": False}),
        (r"/join/socket", _PhoneSocket, room | {"edition": edition}),
        (r"/room", _Desk, room),
        (r"/room/socket", _LecternSocket, room | {"edition": edition}),
        (r"/room/answers\.zip", _Export, room),
    ]


@cache
def _page(name: str) -> str:
    """One file, so that a phone makes one request."""
    pages = files("qcog_widgets.room") / "pages"
    html, style = ((pages / one).read_text("utf-8") for one in (f"{name}.html", "pages.css"))
    parts = f'<style>{style}</style><script type="module">{frontend.script(f"{name}.js")}</script>'
    return html.replace("</head>", f"{parts}</head>")


class _Join(ErrorPage):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(_page("join"))


class _Desk(ErrorPage):
    def initialize(self, hall: Hall, access: Access) -> None:
        self.hall, self.access = hall, access

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        if key := self.get_query_argument("key", ""):
            self.access.admit(self, key)
            # The secret leaves the address bar, which is about to be on a projector.
            self.redirect(self.request.path)
        elif not self.access.is_lecturer(self):
            raise Problem(
                403,
                "This page is the lecturer's",
                "Open the secret link that the terminal printed. Behind a proxy, start the server "
                "with --public-url. Students vote at /join.",
            )

    def get(self) -> None:
        self.write(_page("desk"))


class _Export(_Desk):
    def get(self) -> None:
        class_id = self.get_query_argument("class", None)
        try:
            if class_id not in (None, *(one["id"] for one in self.hall.store.classes())):
                raise Problem(404, "There is no such class", "It may have been deleted.")
            self.write(archive(self.hall.store, class_id))
        except STORAGE_ERRORS as error:
            self.hall.trouble(error)
            raise HTTPError(500) from error
        self.set_header("Content-Type", "application/zip")
        self.set_header("Content-Disposition", 'attachment; filename="answers.zip"')


class _RoomSocket(JsonSocket):
    max_message_size = 2048

    def initialize(self, hall: Hall, access: Access, edition: Edition) -> None:
        self.hall, self.access, self.edition = hall, access, edition

    def check_origin(self, origin: str) -> bool:
        # A proxy may not pass the public host's name on.
        return origin == self.access.public_url or super().check_origin(origin)


class _PhoneSocket(_RoomSocket):
    """A phone sends {phone}, and then {phone, round, choices} for each answer."""

    phone: Phone | None = None
    _allowance, _heard = float(BURST), 0.0

    def take(self, request: Message) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + EACH_SECOND * (now - self._heard)) - 1
        self._heard = now
        if self._allowance < 0:
            return self.close(BAD_REQUEST, "Too many requests.")
        if not request:
            return self.send({})
        token, this_round = request.get("phone"), request.get("round")
        if not _matches("[0-9a-f]{32}", token) or (self.phone and self.phone.token != token):
            return self.close(BAD_REQUEST, "A phone has one name, of 32 hexadecimal digits.")
        if this_round is not None and not _matches("[0-9a-f]+:[0-9a-f]+", this_round):
            return self.close(BAD_REQUEST, "There is no such vote.")
        if not self.phone and len(self.hall.phones) >= MOST_PHONES:
            return self.close(BUSY, "The room is full.")
        self.phone = self.phone or Phone(str(token), self.send)
        if this_round and not self.phone.answer:
            self.phone.answer = this_round, request.get("choices")
        self.hall.phones.add(self.phone)
        return self.hall.refresh([self.phone])

    def on_close(self) -> None:
        self.hall.phones -= {self.phone}


class _LecternSocket(_RoomSocket):
    """A slide sends {notebook, vote, stage}, and the desk {command, ...}."""

    lectern: Lectern | None = None

    def open(self) -> None:
        super().open()
        if not self.access.is_lecturer(self):
            return self.close(REFUSED, "Only the lecturer runs the votes.")
        self.lectern = Lectern(self.send)
        self.hall.lecterns.add(self.lectern)
        address = self.access.address and f"{self.access.address}/join"
        code = address and segno.make_qr(address).svg_data_uri(
            border=3, light="#fff", omitsize=True
        )
        return self.send({"join": {"address": address, "code": code}})

    async def take(self, request: Message) -> None:
        if not (self.lectern and request):
            return self.send({})
        if "command" in request:
            return self.send(self._command(request))
        vote, stage = str(request.get("vote")), request.get("stage")
        ballot = (await self.edition.ballots(str(request.get("notebook")))).get(vote)
        if ballot and stage in ("open", "revealed", "idle"):
            return self.hall.show(self.lectern, ballot, stage)
        return self.send({"vote": vote, "trouble": "The notebook has changed. Reload this page."})

    def _command(self, request: Message) -> Message:
        hall = self.hall
        try:
            with hall.store.transaction():
                match request:
                    case {"command": "list"}:
                        pass
                    case {"command": "rehearse", "on": bool(on)}:
                        hall.rehearsing = on
                    case {"command": "start", "name": str(name)} if _is_name(name):
                        hall.store.start_class(name.strip())
                        hall.rehearsing = False
                    case {"command": "delete", "class": str(class_id)} if class_id.isalnum():
                        hall.store.delete_class(class_id)
                    case _:
                        advice = f"A class's name is one line of up to {LONGEST_NAME} characters."
                        return {"trouble": f"That was not understood. {advice}"}
                # Deleting the only class starts another.
                hall.store.current_class()
                classes = hall.store.classes()
        except STORAGE_ERRORS as error:
            return hall.trouble(error)
        if request["command"] != "list":
            hall.refresh(hall.phones, everything=True)
        return {"classes": classes, "phones": len(hall.phones), "rehearsing": hall.rehearsing}

    def on_close(self) -> None:
        # The vote stays open, since the lecturer may only be reloading.
        self.hall.lecterns -= {self.lectern}


def _matches(pattern: str, text: Any) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(pattern, text))


def _is_name(name: str) -> bool:
    return len(name) <= LONGEST_NAME and name.isprintable()
