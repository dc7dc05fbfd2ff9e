"""Real judgments: which fallacies last, and which model suits which person."""

import numpy as np

from qcog_widgets import stored
from qcog_widgets.interaction import Choice, Slider, explorer
from qcog_widgets.models.judgments.people import CLOSE, interval_text, suited
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Plot, Scene, number

# The name of each violation, who forbids it, and the size above which it is forbidden.
_VIOLATIONS = {
    "single": ("Above its rarer part", "classical probability", 0.0, "classical"),
    "double": ("Above both parts", "projections", 0.0, "quantum"),
    "third": ("Over 1/3 above its rarer part", "projections", 1 / 3, "quantum"),
}


@explorer(
    "Does a fallacy last when we ask again?",
    presets={
        "Single fallacies": {},
        "Double fallacies": {"violation": "double"},
        "Fallacies over 1/3": {"violation": "third"},
    },
    violation=Choice(
        "single",
        "Pick out conjunctions rated",
        options={key: name.lower() for key, (name, *_) in _VIOLATIONS.items()},
    ),
)
def asked_again(violation: str) -> Scene:
    found = stored.summaries("conjunction")["asked_again"]
    _, theory, limit, role = _VIOLATIONS[violation]
    shares = Bars("Share of all conjunction ratings", percent=True)
    for key, (name, *_) in _VIOLATIONS.items():
        shares.estimate(name, found[key]["share"], hollow=key != violation)
    chart = Plot(
        x=(-0.5, 1.5),
        y=(-0.1, 0.6),
        y_label=f"conjunction minus its {'likelier' if violation == 'double' else 'rarer'} part",
        x_ticks={0: "when picked out", 1: "in the other rounds"},
        aspect=0.72,
        weight=1.3,
    )
    chart.band(chart.x, -0.1, limit, role).horizontal(limit, role)
    chart.text((-0.46, -0.05), f"allowed by {theory}", role, anchor="start", size=12)
    first, again = found[violation]["first"], found[violation]["again"]
    chart.line([(0, first[0]), (1, again[0])], "data")
    for place, (value, low, high) in enumerate((first, again)):
        chart.point(place, value, "data", interval=(low, high), radius=3.5)
    verdict = "still more than" if again[1] > limit else "inside what"
    verdict = "at the edge of what" if again[1] <= limit <= again[2] else verdict
    caption = (
        f"When picked out, these fallacies average {first[0]:.2f}. From the same people in the "
        f"other rounds they average {interval_text(again)}: {verdict} is allowed by {theory}."
    )
    return Scene(shares, chart, caption=caption)


_STUDIES = {"election": "The election", "weather": "The weather"}
_ROLES = ("quantum", "classical", "third")
_REACH = 400


def _squeezed(points: object) -> np.ndarray:
    """A scale that gives room both to near ties and to the few enormous wins."""
    return np.arcsinh(np.clip(np.array(points), -_REACH, _REACH) / 4)


@explorer(
    "Which model suits which person?",
    presets={
        "The election": {},
        "Only strong evidence": {"margin": 10},
        "The weather": {"study": "weather"},
    },
    study=Choice("election", "Judgments about", options=_STUDIES),
    margin=Slider(CLOSE, "Lead needed to win, in BIC points", high=20, whole=True),
)
def best_model(study: str, margin: int) -> Scene:
    (name, quantum), *rivals = stored.summaries("judgments")[study].items()
    places = _squeezed([np.subtract(scores, quantum) for _, scores in rivals]).T
    edge = float(_squeezed(_REACH)) + 0.2
    ticks = {float(_squeezed(at)): number(at, 0) for at in (-100, -10, 0, 10, 100)}
    chart = Plot(
        x=(-edge, edge),
        y=(-edge, edge),
        x_label=f"lead over {rivals[0][0].lower()}",
        y_label=f"{name}’s lead over the {rivals[1][0]}",
        x_ticks=ticks,
        y_ticks=ticks,
        description="one dot for each person",
        weight=1.25,
    )
    chart.horizontal(0).vertical(0)
    wins = suited(study, margin)
    wins = {**wins, "Too close to call": ~np.any(list(wins.values()), axis=0)}
    bars = Bars(f"Best model, for {len(places)} people", percent=True)
    for (label, people), role in zip(wins.items(), (*_ROLES, "guide"), strict=True):
        chart.dots(places[people], role, radius=3.2, hollow=role == "guide", opacity=0.8)
        bars.estimate(label, share(int(people.sum()), len(people)), role, hollow=role == "guide")
    won, *lost, close = (int(people.sum()) for people in wins.values())
    caption = (
        f"Each dot is a person; the quantum model leads both rivals in the top right quarter. It "
        f"wins for {won}, a classical model wins for {sum(lost)}, and for {close} no model leads "
        f"by more than {margin}."
    )
    return Scene(chart, bars, caption=caption)
