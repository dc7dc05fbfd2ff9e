"""The installed course inside a Jupyter server whose own folder lacks it, as on a hub.

With this module in `ServerApp.jpserver_extensions`, Voila serves that course at
`voila/render/notebooks/index.ipynb`, and every other notebook as usual.
"""

import re

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.filemanager import FileContentsManager
from voila.tornado.handler import TornadoVoilaHandler

from . import NOTEBOOKS, template
from .course import lessons
from .kernels import PromptConnection


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    class InstalledLesson(TornadoVoilaHandler):
        contents_manager = FileContentsManager(root_dir=str(NOTEBOOKS), log=server.log)

    # A server that reaches its kernels in some other way, such as a gateway, is left alone.
    if server.kernel_websocket_connection_class is PromptConnection.__base__:
        server.web_app.settings["kernel_websocket_connection_class"] = PromptConnection
    names = "|".join(re.escape(lesson.path.name) for lesson in lessons())
    address = f"{re.escape(server.base_url)}voila/render/notebooks/({names})"
    # Extensions load in alphabetical order, so this rule comes before Voila's.
    rule = (address, InstalledLesson, template.handler_options(server.config))
    server.web_app.add_handlers(".*$", [rule])
