"""Reciprocity put to the test in question-order polls."""

from functools import cache

from qcog_widgets import stored
from qcog_widgets.data.question_order import CLINTON_GORE, POLLS, Poll
from qcog_widgets.interaction import Angle, Choice, explorer
from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.question_order import equal_repeats_test, reciprocity_test
from qcog_widgets.proportions import ALPHA, Share
from qcog_widgets.quantum import ray
from qcog_widgets.scene import Bars, Scene

_POLLS = {one.name: one for one in POLLS}
# Sparse tables are tested by shuffling, which is too slow for every frame.
_equal_repeats = cache(equal_repeats_test)


def _rates(survey: Poll) -> dict[str, Share]:
    test = reciprocity_test(*survey.counts)
    rates = {}
    for word, pair in (("yes", test.yes), ("no", test.no)):
        if pair:
            rates[f"{survey.b} {word}, given {survey.a} {word}"] = pair.a_first
            rates[f"{survey.a} {word}, given {survey.b} {word}"] = pair.b_first
    return rates


@explorer(
    "Can one angle meet all four bars?",
    presets={
        "Clinton / Gore": {},
        "Rose / Jackson": {"survey": "Rose / Jackson", "angle": 31},
        "A small laboratory study": {"survey": "Affirmative action (lab)", "angle": 25},
    },
    survey=Choice(CLINTON_GORE.name, "Poll", options=list(_POLLS)),
    angle=Angle(28, "Angle between the rays", low=0, high=90, step=0.5),
)
def poll(survey: str, angle: float) -> Scene:
    rates, predicted = _rates(_POLLS[survey]), float(ray(angle)[0] ** 2)
    bars = Bars("How often the second answer repeats the first, with 95% intervals")
    bars.rule(predicted, f"two rays: {predicted:.2f} for all four", "quantum")
    for label, rate in rates.items():
        bars.estimate(label, rate)
    met = sum(rate.low <= predicted <= rate.high for rate in rates.values())
    test = _equal_repeats(*_POLLS[survey].counts)
    caption = (
        f"The line meets {met} of the {len(rates)} intervals. The test that all four rates are "
        f"equal gives G² = {test.g_squared:.1f}, {p_text(test.p_value)}: "
        f"one shared angle is {'not ' * (test.p_value >= ALPHA)}rejected."
    )
    return Scene(bars, caption=caption)


def all_polls() -> Scene:
    found = stored.summaries("reciprocity")["polls"]
    total = found["total"]
    bars = Bars(f"Polls that reject each law, out of {total}", limits=(0, total), digits=0)
    bars.bar("The QQ equality: subspaces of any size", found["qq"], "data", hollow=True)
    bars.bar("Reciprocity: rays at a shared angle", found["reciprocity"], "data", hollow=True)
    bars.bar("Four equal rates: the same, in a plane", found["equal_repeats"], "data", hollow=True)
    caption = (
        f"If a law were true, chance would still reject it in about {ALPHA * total:.0f} polls."
    )
    return Scene(bars.rule(ALPHA * total, "expected by chance", "guide"), caption=caption)
