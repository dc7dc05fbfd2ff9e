"""The commands, and how a lesson becomes a page.

`course` reads a notebook, and `shell` lays it out with `markup`, `links` and `deck`. A page is then
of one of two kinds. `kernel_free` writes it from one `execution`, for `serve/` and `site/`.
`template` writes it as Voila's kernel runs, for plain Voila, a hub and the rest of `serve/`.
"""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = _PACKAGE / "notebooks"
if not NOTEBOOKS.is_dir():
    NOTEBOOKS = _PACKAGE.parent / "notebooks"
# The media type of an output that is a widget.
WIDGET = "application/vnd.jupyter.widget-view+json"
