"""What a reader sees when a request fails: a page in the course's look, with no detail."""

from typing import Any

from tornado.web import ErrorHandler, HTTPError, RequestHandler

from .. import shell, template

HOME = "/voila/render/index.ipynb"
_PROBLEMS = {
    403: ("This course is not shared", "Open it at localhost, or start it again with --share."),
    404: ("There is no such page", "The address may be mistyped, or belong to an older course."),
    500: ("This page could not be shown", "The terminal gives the reason."),
    503: (
        "The class is full",
        "This computer has no room for another reader of this page. Close your other tabs of the "
        "course, or share a neighbour's screen. This page tries again every 15 seconds.",
    ),
}


class Problem(HTTPError):
    """One with words of its own, in place of the usual ones for its status."""

    def __init__(self, status_code: int, title: str, advice: str) -> None:
        super().__init__(status_code)
        self.words = title, advice


class ErrorPage(RequestHandler):
    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", [None, None])[1]
        title, advice = getattr(error, "words", _PROBLEMS.get(status_code, _PROBLEMS[500]))
        if status_code == 503:
            self.set_header("Refresh", "15")
        page = shell.TEMPLATES.get_template("problem.html.j2")
        assets = f"/{template.STATIC_URL}"
        self.finish(page.render(title=title, advice=advice, home=HOME, assets=assets))


class Refusal(ErrorPage, ErrorHandler):
    pass
