"""Reciprocity in people's own conditional judgments about the weather."""

from qcog_widgets import stored
from qcog_widgets.interaction import Choice, explorer
from qcog_widgets.models.judgments.people import interval_text
from qcog_widgets.models.reciprocity import rejected
from qcog_widgets.scene import Bars, Plot, Scene

_PAIRS = stored.summaries("reciprocity")["pairs"]
_VERDICTS = {
    (False, False): "Neither rule is rejected",
    (False, True): "Bayes’ rule is rejected, and reciprocity is not",
    (True, False): "Reciprocity is rejected, and Bayes’ rule is not",
    (True, True): "Both rules are rejected",
}


@explorer(
    "Do people give the same answer both ways round?",
    presets={
        "As rays predict": {},
        "Far from equal": {"pair": "snowy, not warm"},
        "No test: equally common": {"pair": "icy, frosty"},
    },
    pair=Choice("frosty, not icy", "Pair of outcomes", options=list(_PAIRS)),
)
def conditionals(pair: str) -> Scene:
    chart = Plot(
        x=(-0.03, 0.78),
        y=(-0.1, 0.78),
        x_label="gap that Bayes’ rule requires",
        y_label="gap between people’s two conditionals",
        description=f"one dot for each of {len(_PAIRS)} pairs",
        weight=1.25,
    )
    chart.curve([0, 0.78], [0, 0.78], "classical").text((0.46, 0.56), "Bayes", "classical")
    chart.curve([0, 0.78], 0).text((0.68, 0.04), "rays", "quantum")
    places = {name: (each["bayes_gap"], each["gap"][0]) for name, each in _PAIRS.items()}
    whiskers = [[(one["bayes_gap"], end) for end in one["gap"][1:]] for one in _PAIRS.values()]
    chart.line(whiskers, "guide", width=1).dots(list(places.values()), "data", radius=3)
    chart.dots(places[pair], "state", radius=8, hollow=True).dots(places[pair], "state", radius=3)
    rated, (rare, common) = _PAIRS[pair], pair.split(", ")
    bars = Bars(f"Mean ratings of {rated['people']} people")
    for key, label, role in (
        ("rarer", rare, "guide"),
        ("likelier", common, "guide"),
        ("rarer_given", f"{rare} given {common}", "data"),
        ("likelier_given", f"{common} given {rare}", "data"),
    ):
        bars.estimate(label.capitalize(), rated[key], role)
    caption = (
        f"For the ringed pair the gap is {interval_text(rated['gap'])}. Rays need 0, and Bayes’ "
        f"rule {rated['bayes_gap']:.2f}. "
        f"{_VERDICTS[pair in rejected('rays'), pair in rejected('bayes')]}, once we allow for "
        f"making {len(_PAIRS)} tests."
    )
    return Scene(chart, bars, caption=caption)
