"""One answer is a ray and the other a plane: the smallest space in which reciprocity breaks.

The plane is the floor (x and y). The ray rises from the x axis by `tilt`. The state has a
`bearing`, clockwise round the floor from the x axis, and an `elevation`. All are in degrees.
"""

import math
from dataclasses import dataclass

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.frozen import frozen
from qcog_widgets.models.primer import TwoAnswers, route
from qcog_widgets.quantum import Array

FLOOR = frozen(np.diag([1.0, 1.0, 0.0]))


@dataclass(frozen=True)
class RayAndPlane:
    state: Array
    ray: Array
    ray_first: TwoAnswers
    plane_first: TwoAnswers


def direction(bearing: float, elevation: float) -> Array:
    """The unit vector with this bearing and elevation."""
    level, height = quantum.ray(elevation)
    return np.append(level * quantum.ray(-bearing), height)


def predict(*, tilt: float, bearing: float, elevation: float) -> RayAndPlane:
    """Both orders of the two answers."""
    state, ray = direction(bearing, elevation), direction(0, tilt)
    narrow = quantum.projector(ray)
    return RayAndPlane(state, ray, route(state, narrow, FLOOR), route(state, FLOOR, narrow))


def neutral_elevation(*, tilt: float, bearing: float) -> float:
    """The elevation at which the state's shadows on the ray and on the floor are equally long."""
    along, up = quantum.ray(tilt)
    return math.degrees(math.atan2(1 - along * quantum.ray(bearing)[0], up))
