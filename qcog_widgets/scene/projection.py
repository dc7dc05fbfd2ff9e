"""What the plane and space share: answers, arrows, and the shadows between them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array, complement, projector
from qcog_widgets.scene.calculation import Route
from qcog_widgets.scene.canvas import Canvas

ORIGIN = np.zeros(2)
_CORNER = 0.055
_SQUARE = np.array([[1, 0], [1, 1], [0, 1]])


class Projections(Canvas):
    """Answers and shadows are noted as they are drawn, and worked out only on request."""

    def __init__(self, title: str, **options: Any) -> None:
        super().__init__(title, **options)
        # A name, and the vectors that span the answer.
        self._answers: list[tuple[str, Array]] = []
        # The start, the vectors that span what it falls on, and the foot. A start that is the
        # very array returned as an earlier foot makes a shadow of a shadow.
        self._shadows: list[tuple[Array, Array, Array]] = []

    def flat(self, points: ArrayLike) -> Array:
        """Where points fall on the page, for use with any method of a Canvas."""
        return np.asarray(points)

    def routes(self) -> list[Route]:
        """The probability that each shadow stands for, as a scene's `calculation`."""
        answers = [(name, projector(*np.atleast_2d(span))) for name, span in self._answers if name]
        answers += [(f"~{name}", complement(answer)) for name, answer in answers]
        routes: dict[int, Route] = {}
        for start, span, foot in self._shadows:
            route, onto = routes.get(id(start), Route(start, [])), projector(*span)
            names = [name for name, answer in answers if np.allclose(answer, onto)] or ["yes"]
            # Where two axes coincide, the second step is the other question.
            name = min(names, key=lambda name: name in dict(route.answers))
            routes[id(foot)] = route._replace(answers=[*route.answers, (name, onto)])
        return list(routes.values())

    def _drop(self, point: Array, span: Array, role: str, width: float) -> Array:
        """Draw the drop onto the span of these orthonormal rows. Returns the shadow."""
        foot = (span @ point) @ span
        self._shadows.append((point, span, foot))
        top, bottom = self.flat(point), self.flat(foot)
        self.line([top, bottom], role, width=1.3, dashed=True)
        self.line([ORIGIN, bottom], role, width=width, opacity=0.55).dots(bottom, role, radius=3.5)
        sides = np.array([point - foot, -foot])
        lengths = np.sqrt((sides * sides).sum(axis=1, keepdims=True))
        if lengths.min() > 1.5 * _CORNER:
            self._right_angle(foot, sides / lengths, role)
        return foot

    def _right_angle(self, corner: ArrayLike, sides: Array, role: str) -> None:
        """The small square between two sides of length one."""
        self.line(self.flat(corner + _CORNER * _SQUARE @ sides), role, width=1)
