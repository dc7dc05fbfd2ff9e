"""A notebook's prose, code and outputs as HTML that needs no script to be read."""

import re
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from markupsafe import Markup
from math_core import LatexToMathML
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from . import WIDGET

Output = Mapping[str, Any]
FAILED = Markup('<p class="qcog-problem">This part of the lesson failed to run.</p>')
# A faulty equation shows as its LaTeX, marked, and the rest of the page is unharmed.
_MATHML = LatexToMathML(continue_on_error=True).convert_with_local_state


class Prose(IPythonRenderer):
    """Jupyter's Markdown, with equations as MathML. It notes the sections that it meets."""

    def __init__(self) -> None:
        super().__init__(escape=False)
        self.sections: list[tuple[str, Markup]] = []

    def html(self, source: str) -> Markup:
        # JupyterLab wants a dollar sign escaped twice: for Markdown, and then for MathJax.
        html = MarkdownWithMath(renderer=self).render(source.replace(r"\\$", r"\$"))
        # Whatever may scroll sideways on a phone must be within reach of the keyboard.
        return Markup(re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', html))

    def code(self, source: str) -> Markup:
        return self.html(f"````python\n{source}\n````")

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        # JupyterLab's anchors, so that one link works there and here.
        anchor = Markup(text).striptags().replace(" ", "-")
        if level == 2:
            self.sections.append((anchor, Markup(text)))
        return f'<h{level} id="{escape(anchor)}">{text}</h{level}>\n'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        # nbconvert would refuse the whole notebook for a lost attachment. This is a dead link.
        if url.removeprefix("attachment:") not in self.attachments:
            url = url.removeprefix("attachment:")
        return super().image(text, url, title)

    def inline_math(self, body: str) -> str:
        return _MATHML(body, displaystyle=False)

    def block_math(self, body: str) -> str:
        mathml = _MATHML(body, displaystyle=True)
        return f'<span class="qcog-equation" tabindex="0">{mathml}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def output_html(outputs: Iterable[Output], widget: Callable[[str], str]) -> Markup:
    """A code cell's outputs. `widget` writes those that are widgets, from their model's id."""
    return Markup().join(_output(output, widget) for output in outputs)


def _output(output: Output, widget: Callable[[str], str]) -> Markup:
    if output["output_type"] == "stream":
        # Warnings, like tracebacks, quote source and paths.
        return _text(output["text"]) if output["name"] == "stdout" else Markup()
    if output["output_type"] == "error":
        return FAILED
    data = output.get("data", {})
    if view := data.get(WIDGET):
        return Markup('<div class="qcog-widget">{}</div>').format(Markup(widget(view["model_id"])))
    if "text/html" in data:
        return Markup(data["text/html"])
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return Prose().html(data[kind])
    if "image/svg+xml" in data:
        return Markup(data["image/svg+xml"])
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            alt = output["metadata"].get(kind, {}).get("alt", data.get("text/plain", ""))
            return Markup('<img src="data:{};base64,{}" alt="{}">').format(kind, data[kind], alt)
    return _text(data["text/plain"]) if "text/plain" in data else Markup()


def _text(text: str) -> Markup:
    return Markup('<pre tabindex="0">{}</pre>').format(strip_ansi(text))
