"""The class's two questions in both orders."""

from typing import Any

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE, CLINTON_GORE_WHOLE_POLL
from qcog_widgets.explorers.room import common
from qcog_widgets.grid_search import GridSearch
from qcog_widgets.interaction import Text, explorer
from qcog_widgets.models import own_data
from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.question_order import REAL_PLANE, yes_rates
from qcog_widgets.proportions import power
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Bars, Scene, number

_PLANES = GridSearch(REAL_PLANE, 181, 91)


@explorer(
    "Two orders, in this room",
    presets=common.example("14,2,6,8;17,1,5,7"),
    a=Text(CLINTON_GORE.a, "Question A"),
    b=Text(CLINTON_GORE.b, "Question B"),
    **common.CONTROLS,
)
def order(counts: str, whose: str, a: str, b: str) -> Scene:
    if (groups := common.read_counts(counts, [4, 4])) is None:
        return common.unreadable([4, 4])
    tables = np.reshape(groups, (2, 2, 2))
    ours = common.fitted_bars(common.title(whose, tables.sum()), "quantum plane, fitted")
    fitted = yes_rates(REAL_PLANE.at(_PLANES.likeliest(tables))).tolist()
    _add_yeses(ours, tables, a, b, fitted)
    gallup = np.array(CLINTON_GORE.counts)
    published = Bars(f"Gallup ({gallup.sum():,} who said yes or no)", percent=True)
    _add_yeses(published, gallup, CLINTON_GORE.a, CLINTON_GORE.b, [None] * 4)
    return Scene(ours, published, caption=_caption(tables, a, b))


def _add_yeses(bars: Bars, tables: Array, a: str, b: str, fitted: list[Any]) -> None:
    marks = iter(fitted)
    for name, orders in ((a, tables), (b, tables[::-1].transpose(0, 2, 1))):
        bars.heading(f"Yes to {name}")
        for label, table in zip(("asked first", "asked second"), orders, strict=True):
            common.share_bar(bars, label, int(table[0].sum()), int(table.sum()), next(marks))


def _points(shift: float) -> str:
    points = round(100 * shift)
    return f"{'+' * (points > 0)}{number(points, 0)} points"


def _caption(tables: Array, a: str, b: str) -> str:
    if not tables.any(axis=(1, 2)).all():
        return "Each order needs at least one answer."
    tests = own_data.order_tests(*tables)
    first, second = CLINTON_GORE_WHOLE_POLL[:2]
    chance = power(first, tests.people[0], second, tests.people[1])
    shifts = ", ".join(
        f"{name} {_points(shift.value)} ({p_text(shift.p_value)})"
        for name, shift in ((a, tests.a), (b, tests.b))
    )
    # The QQ equality is left to `analyse`: a lecture has the class predict it after this vote.
    return (
        f"Shift when asked second: {shifts}. "
        f"Groups this size find a shift like Gallup’s for Clinton {min(chance, 0.99):.0%} of the "
        f"time{', so finding none says little' * (chance < 0.8)}. Whiskers are 95% intervals."
    )
