"""A lesson that has run, as a page that needs no kernel: for `serve` and the static site alike."""

import hashlib
import itertools
from collections.abc import Mapping
from functools import cache
from typing import Any

from markupsafe import Markup

from qcog_widgets.explorers import catalogue
from qcog_widgets.interaction.definition import Definition
from qcog_widgets.interaction.session import draws_alike
from qcog_widgets.scene.svg import still
from qcog_widgets.widgets import frontend

from . import shell
from .execution import Run
from .links import Links

# The widgets that need no kernel. Each kind has a script, widgets/static/KIND.js, which is given
# the widget's `_spec`, and a macro in widgets.html.j2 for what shows until that has run.
KINDS = {
    "qcog_widgets.widgets.explorer.Explorer": "explorer",
    "qcog_widgets.widgets.quiz.Quiz": "quiz",
    "qcog_widgets.room.vote.Collector": "vote",
}
Files = dict[str, bytes]


def assets(transport: Files) -> tuple[str, Files]:
    """A folder's name, and what pages load from it. `transport.js` carries an explorer's frames."""
    files = {path.name: path.read_bytes() for path in shell.STATIC.iterdir()}
    files |= {f"{kind}.js": frontend.script(f"{kind}.js").encode() for kind in KINDS.values()}
    files |= {"widgets.css": frontend.style().encode(), **transport}
    # The folder is named after its contents, so no cache can mix an old file with a new page.
    return f"assets/{digest(files)}/", files


@cache
def packaged() -> dict[str, Definition]:
    """The explorers that can be drawn without their lesson's code."""
    return catalogue.definitions()


def _explorers(run: Run) -> list[dict[str, Any]]:
    """The spec of every explorer that the lesson made."""
    states = run.widgets.values()
    return [one["_spec"] for one in states if KINDS.get(one.get("_anywidget_id")) == "explorer"]


def all_packaged(run: Run) -> bool:
    """Whether the installed package, without the lesson's code, draws all its explorers."""
    found = [(packaged().get(spec["full_name"]), spec) for spec in _explorers(run)]
    return all(
        one and one.module == spec["module"] and draws_alike(one, spec) for one, spec in found
    )


def digest(files: Mapping[str, bytes]) -> str:
    hashes = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]


class Page:
    """The `html` of a run, and its `links`. `plan` adds to what the page's transport.js is told."""

    def __init__(
        self, run: Run, suffix: str, assets: str, app_url: str | None = None, **plan: Any
    ) -> None:
        self.links = Links(run.lesson.path, suffix)
        self._has_other_widgets = False
        self._run, self._boxes = run, itertools.count()
        self._widgets: list[dict[str, Any]] = []
        macros: Any = shell.TEMPLATES.get_template("widgets.html.j2")
        self._parts = macros.make_module({"app_url": app_url, "still": still})
        self.html = shell.page(
            run.notebook,
            self.links,
            self._widget,
            assets=assets,
            plan=plan | {"widgets": self._widgets},
            needs_app=self._parts.needs_app(),
        ).encode()

    def needs_kernel(self) -> bool:
        """Whether it has anything that the installed package alone cannot answer."""
        observed = any(spec.get("observed") for spec in _explorers(self._run))
        return observed or self._has_other_widgets or not all_packaged(self._run)

    def _widget(self, model_id: str, cell: int) -> Markup:
        state, widgets = self._run.widgets.get(model_id, {}), self._widgets
        if "children" in state:
            self._has_other_widgets |= "selected_index" in state
            ids = [child.removeprefix("IPY_MODEL_") for child in state["children"]]
            children = [self._widget(child, cell) for child in ids]
            return self._parts.box(state, children, f"qcog-box-{next(self._boxes)}")
        if kind := KINDS.get(state.get("_anywidget_id", "")):
            # The kernel's random name would make every build differ from the last.
            spec = state["_spec"] | {"process": "host"}
            widgets.append({"kind": kind, "spec": spec, "cell": cell})
            return self._parts.place(len(widgets) - 1, getattr(self._parts, kind)(spec))
        self._has_other_widgets = True
        return self._parts.needs_app()
