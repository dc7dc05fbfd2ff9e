"""The QQ equality across 72 polls."""

import numpy as np

from qcog_widgets.data.question_order import SEVENTY_TWO_POLLS, Poll
from qcog_widgets.interaction import Slider, explorer
from qcog_widgets.models import question_order
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import ALPHA
from qcog_widgets.scene import Bars, Plot, Scene, number


def _larger_effect(poll: Poll) -> float:
    a_first, a_second, b_first, b_second = question_order.yes_rates(poll.counts)
    return float(max(abs(a_second - a_first), abs(b_second - b_first)))


_POLLS = sorted(SEVENTY_TWO_POLLS, key=_larger_effect, reverse=True)
_RANKS = {poll.name: rank for rank, poll in enumerate(_POLLS, 1)}
_EFFECTS = np.array([_larger_effect(poll) for poll in _POLLS])
_TESTS = [question_order.qq_test(*poll.counts) for poll in _POLLS]


@explorer(
    f"The QQ equality in {len(_POLLS)} polls",
    presets={
        "Racial hostility": {},
        "Clinton and Gore": {"rank": _RANKS["Clinton / Gore"]},
        "The largest order effect": {"rank": 1},
        "The worst miss": {"rank": _RANKS["Pew poll 60"]},
    },
    rank=Slider(_RANKS["Racial hostility"], "Poll", low=1, high=len(_POLLS), whole=True, play=18),
)
def all_polls(rank: int) -> Scene:
    poll, effect, test = _POLLS[rank - 1], _EFFECTS[rank - 1], _TESTS[rank - 1]
    ranks, qs = np.arange(1, len(_POLLS) + 1), np.array([one.q for one in _TESTS])
    rejected = np.array([one.p_value < ALPHA for one in _TESTS])
    chart = Plot(
        x=(-1, len(_POLLS) + 2),
        y=(-0.2, 0.25),
        x_ticks=[1, 18, 36, 54, 72],
        x_label="polls, from the largest order effect to the smallest",
        y_label="change in the share of people",
        aspect=0.72,
        weight=1.65,
        description="Order effects run from 0.23 down to 0.01, while q scatters around zero",
    )
    chart.columns(ranks, _EFFECTS, 0.8, "first", fill=0.35)
    chart.columns([rank], [effect], 0.8, "first", fill=1)
    chart.line([(x, 0) for x in chart.x], "quantum").vertical(rank, drag="rank")
    chart.points(ranks[~rejected], qs[~rejected], radius=2.5, hollow=True)
    chart.points(ranks[rejected], qs[rejected], radius=3.5)
    chart.point(
        rank, test.q, interval=(test.low, test.high), radius=5, hollow=test.p_value >= ALPHA
    )
    chart.legend("the larger order effect", "first", "area")
    chart.legend("q, filled if p < 0.05", "data", "dots")
    a_first, b_first = question_order.shares(poll.counts)
    (both, a_only), (b_only, neither) = (a_first - b_first).tolist()
    bars = Bars(f"{poll.a} first, minus {poll.b} first", limits=(-0.25, 0.25), digits=3)
    bars.heading("The same answer twice").bar("Both", both, "first")
    bars.bar("Neither", neither, "first").heading("Two different answers")
    bars.bar(f"{poll.a} only", a_only, "second").bar(f"{poll.b} only", b_only, "second")
    bars.bar("Their sum, q", test.q, "data", interval=(test.low, test.high))
    caption = (
        f"{poll.name}, {np.sum(poll.counts):,} people: the larger order effect is {effect:.3f}, "
        f"and q = {number(test.q, 3)} ({p_text(test.p_value)}). The test rejects the equality "
        f"in {rejected.sum()} of the {len(_POLLS)} polls; chance alone would give about "
        f"{ALPHA * len(_POLLS):.0f}."
    )
    return Scene(chart, bars, caption=caption)
