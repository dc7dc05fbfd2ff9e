"""Where the server can be reached, and who is the lecturer."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tornado.web import RequestHandler

from .invitation import invite, room_hosts

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


class Access:
    """`address` is where phones can reach the server, if anywhere. `folder` keeps their answers."""

    def __init__(self, port: int, share: bool, public_url: str | None, folder: Path) -> None:
        self.folder, self._share = folder, share
        self.public_url = _origin(public_url) if public_url is not None else None
        self.shared = share or public_url is not None
        self._local = f"http://localhost:{port}"
        self._in_room = [f"http://{host}:{port}" for host in room_hosts()] if share else []
        self.address = self.public_url or next(iter(self._in_room), None)
        self._secret = _secret(folder) if self.shared else ""
        self._desk = f"/room?key={self._secret}" if self.shared else "/room"
        # The secret link makes a browser the lecturer's.
        self.first_page = self._local + (self._desk if self.shared else "/")
        # Cookies ignore ports, so two servers on one computer need two names.
        self._cookie = f"qcog-lecturer-{hashlib.sha256(self._secret.encode()).hexdigest()[:8]}"

    def announce(self) -> None:
        print(f"The course is at {self._local}/")
        if self._share:
            invite([f"{address}/" for address in self._in_room])
        if self.address:
            print(f"Phones vote at {self.address}/join")
        if self.shared:
            print(f"Your secret link, for running the votes, is {self._local}{self._desk}")
        else:
            print(f"Your classes' votes are at {self._local}{self._desk}")
        if self.address:
            print(f"From another computer, it is {self.address}{self._desk}")
        print("Press Ctrl-C to stop.", flush=True)

    def admit(self, handler: RequestHandler, key: str) -> None:
        """Remember a browser that has brought the secret."""
        if self._is_secret(key):
            https = urlsplit(self.public_url or "")[:2] == ("https", handler.request.host)
            options = {"httponly": True, "samesite": "Lax"} | ({"secure": True} if https else {})
            handler.set_cookie(self._cookie, key, expires_days=365, **options)  # type: ignore[arg-type]

    def is_lecturer(self, handler: RequestHandler) -> bool:
        if self.shared:
            return self._is_secret(handler.get_cookie(self._cookie) or "")
        # Only this computer can reach a private server, unless a proxy has been put in front.
        return not any(name in handler.request.headers for name in _PROXY_HEADERS)

    def _is_secret(self, key: str) -> bool:
        return self.shared and secrets.compare_digest(key.encode(), self._secret.encode())


def _origin(url: str) -> str:
    parts = urlsplit(url)
    whole = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
    if not (parts.scheme in ("http", "https") and parts.hostname and whole):
        raise ValueError(
            f"--public-url must be a bare address, like https://vote.example.org, not {url!r}."
        )
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def _secret(folder: Path) -> str:
    """It is kept, so that the lecturer's pages carry on after a restart."""
    path, fresh = folder / "secret.txt", secrets.token_urlsafe(24)
    # Where nothing can be written the lessons still work, and a vote says what is wrong.
    with suppress(OSError, UnicodeError):
        if path.exists() and len(kept := path.read_text(encoding="ascii").strip()) >= len(fresh):
            return kept
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:  # noqa: PTH123
            file.write(fresh)
    return fresh
