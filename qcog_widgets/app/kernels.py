"""What the course changes in Jupyter's kernels. Configuration files name these classes."""

from typing import Any

from jupyter_client.manager import KernelManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Nagle's algorithm would hold each picture back for about 40 ms.
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class EncryptedKernelManager(AsyncMappingKernelManager):
    """For a hub, whose users could listen in. An older Jupyter would ignore the bare option."""

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        if not all(hasattr(one, "transport_encryption") for one in (self, KernelManager)):
            raise RuntimeError(
                "This Jupyter is too old to encrypt its kernels. "
                'In a clone of the course, run: pip install ".[hub]"'
            )
        self.transport_encryption = "required"
