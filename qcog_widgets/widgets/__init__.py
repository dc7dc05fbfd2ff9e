"""The ipywidgets that put explorers, quizzes and uploads on a page."""

from qcog_widgets._lazy import submodules

# How a server tells its kernels of its relay: a port on loopback, a space, and a password.
RELAY_VARIABLE = "QCOG_RELAY"

__getattr__ = submodules(__name__)
