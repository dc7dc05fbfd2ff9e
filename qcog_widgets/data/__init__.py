"""Published figures, each with its source."""

from qcog_widgets._lazy import submodules
from qcog_widgets.sources import Source as Source
from qcog_widgets.sources import Status as Status

__getattr__ = submodules(__name__)
