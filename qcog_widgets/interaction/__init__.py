"""What makes a picture live: its controls, its definition, and the answer to each move."""

from qcog_widgets.interaction.controls import (
    Angle,
    Choice,
    Control,
    Count,
    Phase,
    Slider,
    State,
    Steps,
    Switch,
    Text,
)
from qcog_widgets.interaction.definition import explorer, unless_impossible

__all__ = ["Angle", "Choice", "Control", "Count", "Phase", "Slider", "State", "Steps", "Switch"]
__all__ += ["Text", "explorer", "unless_impossible"]
