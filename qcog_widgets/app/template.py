"""The Python side of the Voila template `qcog`, which installs from `voila_template/`.

A lesson's text is sent at once, and its outputs follow as Voila's kernel computes them.
"""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from traitlets.config import Config
from voila.configuration import VoilaConfiguration

from . import shell
from .course import is_run, prepare
from .links import Links
from .markup import FAILED, output_html

FOLDER = Path(__file__).with_name("voila_template")
STATIC_URL = "voila/templates/qcog/static/"
_DOCTYPE = "<!DOCTYPE html>\n"


def handler_options(config: Config) -> dict[str, Any]:
    """What makes Voila's handler use this template, whatever the notebook or the address says."""
    voila = VoilaConfiguration(config=config, template="qcog", allow_template_override="NO")
    return {"template_paths": [str(FOLDER)], "config": config, "voila_configuration": voila}


class CourseTemplate(Preprocessor):
    """A preprocessor is the one way in which a template can name Python code."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        prepare(nb)
        return nb, resources | {"qcog_page": _page}


async def _page(notebook: Any, kernel_start: Any, cell_generator: Any) -> AsyncIterator[str]:
    # Voila tells a template neither its notebook's folder nor, until it is up, its kernel.
    renderer = cell_generator.__self__
    if renderer.request_handler:
        # Reading it sets the cookie with which the page stops its kernel on leaving.
        renderer.request_handler.xsrf_token  # noqa: B018
    # Whenever the page is slow, Voila writes a call to this function into it.
    yield f"{_DOCTYPE}<script>window.voila_heartbeat = () => {{}};</script>"
    try:
        async for part in _parts(notebook, renderer, kernel_start, cell_generator):
            yield part
    except Exception as error:
        # Voila would keep the page loading for ever. Most often its reader has just left.
        renderer.log.warning("%s was cut short: %r", renderer.notebook_path, error)
        yield FAILED
    finally:
        # Voila leaves these open after a failure.
        if client := getattr(getattr(renderer, "executor", None), "kc", None):
            client.stop_channels()


async def _parts(
    notebook: NotebookNode, renderer: Any, kernel_start: Any, cell_generator: Any
) -> AsyncIterator[str]:
    kernel_id, page_config = kernel_start.keywords["kernel_id"], renderer.page_config
    path = Path(renderer.contents_manager.root_dir, renderer.notebook_path)
    count = sum(cell.cell_type == "code" for cell in notebook.cells)
    if renderer.request_handler and not count:
        await renderer.request_handler.kernel_manager.shutdown_kernel(kernel_id, now=True)
    assets, links = renderer.base_url + STATIC_URL, Links(path, ".ipynb", embed=True)
    config: dict[str, Any] = page_config | {"kernelId": kernel_id, "jupyterLabTheme": "light"}
    config |= {"fullMathjaxUrl": f"{assets}no-mathjax.js", "mathjaxConfig": "none"}
    # This one would take the colours off the lesson's code.
    extensions = [
        one for one in page_config["federated_extensions"] if "pygments" not in one["name"]
    ]
    config["federated_extensions"] = extensions
    kernel = {"config": config, "cells": count} if count else None
    html = await asyncio.to_thread(shell.page, notebook, links, _slot, assets=assets, kernel=kernel)
    text, _, end = html.rpartition("</body>")
    yield text.removeprefix(_DOCTYPE)
    if count:
        for cell in notebook.cells:
            if not is_run(cell):
                # What it shows is in the page already.
                cell.source = ""
        await kernel_start(notebook)
        async for cell in cell_generator(notebook, kernel_id):
            if cell.cell_type == "code":
                argument = htmlsafe_json_dumps(links.rewrite(_outputs(cell)))
                yield f"<script>qcogVoila.output({argument})</script>\n"
    yield f"</body>{end}"


def _outputs(cell: NotebookNode) -> str:
    # Voila keeps no history, without which IPython overlooks a final semicolon.
    unwanted = "execute_result" if cell.source.rstrip().endswith(";") else None
    return output_html([one for one in cell.outputs if one.output_type != unwanted], _slot)


def _slot(model_id: str, cell: int = 0) -> str:
    """voila-page.js has Voila's front end draw the widget here."""
    return Markup('<div data-model="{}"></div>').format(model_id)
