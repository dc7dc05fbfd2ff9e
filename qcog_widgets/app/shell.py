"""The page around a lesson, the same on every host."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from nbformat import NotebookNode

from . import deck
from .course import lesson_at, lessons
from .links import Links
from .markup import Prose, output_html

STATIC = Path(__file__).parent / "static"
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def page(notebook: NotebookNode, links: Links, widget: Callable[..., str], **host: Any) -> str:
    """The lesson at `links.page`, with whatever outputs `notebook` holds.

    `widget(model_id, cell=number)` writes a widget. lesson.html.j2 says what `host` holds.
    """
    prose = Prose()
    cells: list[dict[str, Any]] = []
    for number, cell in enumerate(notebook.cells):
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type == "markdown":
            prose.attachments = cell.get("attachments", {})
            text = links.rewrite(_say_where_to_code(prose.html(cell.source)))
            cells.append({"metadata": cell.metadata, "prose": text})
        elif cell.cell_type == "code":
            code = prose.code(cell.source) if tags & {"show-code", "open-code"} else ""
            outputs = links.rewrite(output_html(cell.outputs, partial(widget, cell=number)))
            cells.append({"metadata": cell.metadata, "code": code, "outputs": outputs})
    lesson, course = lesson_at(links.page), lessons(links.page.parent)
    layout = "deck.html.j2" if deck.is_deck(notebook.cells) else "lesson.html.j2"
    return TEMPLATES.get_template(layout).render(
        lesson=lesson,
        # Voila also shows files that are no lessons.
        course=course if lesson in course else [lesson],
        cells=cells,
        slides=deck.slides,
        sections=prose.sections,
        suffix=links.suffix,
        **host,
    )


def _say_where_to_code(html: str) -> str:
    """These pages run no code of the reader's, so an exercise that needs some says where to go."""
    advice = " Run this in the lesson’s notebook: <code>qcog-widgets lab</code>, or Binder."
    return re.sub(r"(?s)\(optional, with code\).*?(?=</p>)", rf"\g<0>{advice}", str(html))
