"""What an analysis finds: the counts, where they came from, the tests, the fits and the power."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE_WHOLE_POLL, ROSE_JACKSON
from qcog_widgets.explorers.your_data import order_scene
from qcog_widgets.family import Family
from qcog_widgets.models import question_order as models
from qcog_widgets.models.own_data import (
    OrderTests,
    detectable,
    people_needed,
    power_for,
)
from qcog_widgets.scene import Scene
from qcog_widgets.scoring import Fit
from qcog_widgets.survey.answers import Counts, Cut
from qcog_widgets.survey.plan import Plan


@dataclass(frozen=True)
class Rows:
    """What became of every row that is not empty. `places` has each reason's (file, row) pairs."""

    total: int
    kept: int
    dropped: dict[str, int]
    places: dict[str, list[tuple[int, int]]] = field(repr=False)


@dataclass(frozen=True)
class Origin:
    """How the counts came from a file. It holds nothing of any one person's answers."""

    plan: Plan
    design: str
    reading: str
    coding: str
    rows: Rows
    cuts: tuple[Cut, ...]


@dataclass(frozen=True, repr=False)
class Results:
    _cells: tuple[int, ...]
    names: tuple[str, str]
    tests: OrderTests
    origin: Origin | None = None

    @property
    def counts(self) -> Counts:
        """[A first, B first], each [answer to A][answer to B] with yes first."""
        return np.reshape(self._cells, (2, 2, 2)).tolist()

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        """Two classical models, then four quantum. No p-value where a count under 5 is expected."""
        # scipy is slow to load, and a refusal should not wait for it.
        from qcog_widgets.fitting import fit_counts

        def fit(family: Family, note: str = "") -> Fit:
            # Only the 4-D model has many valleys, and the command has to answer promptly.
            best = fit_counts(family, self.counts, starts=12 if family is models.REAL_4D else 4)
            sound = (best.predicted.T * self.tests.people).min() >= 5
            return replace(best, name=family.name + note, p_value=best.p_value if sound else None)

        plain = models.NO_ORDER_EFFECT, models.CLASSICAL_REPEAT
        spaces = (
            fit(models.three_dimensional_family(x), f" (third axis {x})") for x in models.AXES
        )
        space = min(spaces, key=lambda space: round(space.g_squared or 0, 6))
        planes = models.REAL_PLANE, models.COMPLEX_PLANE
        return *map(fit, plain + planes), space, fit(models.REAL_4D)

    def powers(self) -> dict[str, dict[str, Any]]:
        """Power against published effects. Power against the observed one only restates p."""
        people, (first, second) = self.tests.people, CLINTON_GORE_WHOLE_POLL[:2]
        effects = {
            "qq": (models.qq_test(*ROSE_JACKSON.counts).q, self.tests.qq_base_rate),
            "order_effect": (second - first, (first + second) / 2),
        }
        return {
            name: {"detectable": detectable(rate, people), "published_gap": gap}
            | {"power": power_for(gap, rate, people), "needed_per_order": people_needed(gap, rate)}
            for name, (gap, rate) in effects.items()
        }

    def scene(self) -> Scene:
        return order_scene(self.counts[0], self.counts[1], self.names)
