"""The picture of a ray above a plane, which the reciprocity and similarity lessons share."""

import numpy as np

from qcog_widgets.interaction import Angle
from qcog_widgets.models.ray_and_plane import RayAndPlane
from qcog_widgets.scene import Space

TURN = Angle(10, "View: turn", play=12)
PITCH = Angle(25, "View: height", low=0, high=60)
FLOOR = np.eye(3)[:2]


def ray_above_plane(model: RayAndPlane, ray: str, plane: str, turn: float, pitch: float) -> Space:
    """The two answers, named; the caller adds the state and its shadows."""
    space = Space(turn=turn, pitch=pitch, drag=("turn", "pitch"), weight=1.5, y=(-1.02, 1.2))
    space.plane(FLOOR[0], FLOOR[1], plane)
    # A plumb line, without which a raised ray could as well be lying on the floor.
    below = model.ray * (1, 1, 0)
    space.polygon(space.flat(np.array([0 * below, model.ray, below])), "first", fill=0.07, width=0)
    return space.axis(model.ray, ray)
