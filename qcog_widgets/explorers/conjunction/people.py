"""What people say about Linda, and why counting forbids it."""

import numpy as np

from qcog_widgets.data.conjunction import FREQUENCY_STUDIES, PROBABILITY_STUDIES, TWO_OPTIONS, Study
from qcog_widgets.interaction import Count, Slider, explorer
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Canvas, Scene, digits_apart

_SEATS = np.array([(seat % 10 + 0.5, 9.5 - seat // 10) for seat in range(100)])


def _add_study(bars: Bars, study: Study, label: str) -> None:
    rate = share(round(study.fallacy_rate * study.people), study.people)
    bars.estimate(f"{label} ({study.people} people)", (study.fallacy_rate, rate.low, rate.high))


def studies() -> Scene:
    panels = []
    for title, group in (
        ("Asked about probability", PROBABILITY_STUDIES),
        ("Asked “how many?”", FREQUENCY_STUDIES),
    ):
        panels.append(Bars(title, percent=True))
        for study in group:
            _add_study(panels[-1], study, study.task)
    caption = "The share of people who put the conjunction higher, with 95% confidence intervals."
    return Scene(*panels, caption=caption)


@explorer(
    "Your class’s vote",
    presets={
        "An example class of 30": {"both": 24, "teller": 6},
        "The same split in 300": {"both": 240, "teller": 60},
        "Empty": {"both": 0, "teller": 0},
    },
    both=Count(24, "Chose “teller and feminist”"),
    teller=Count(6, "Chose “teller”"),
)
def class_vote(both: int, teller: int) -> Scene:
    bars = Bars("Share who chose the conjunction", percent=True).rule(0.5, "half", "guide")
    if both + teller:
        rate = share(both, both + teller)
        bars.estimate(f"This vote ({both + teller:,})", rate)
        side = "above" if rate.low > 0.5 else "below" if rate.high < 0.5 else ""
        digits = max(digits_apart(100 * end, 50, least=0) for end in (rate.low, rate.high))
        caption = (
            f"{both:,} of {both + teller:,} chose the conjunction: {rate.value:.0%}, with a 95% "
            f"interval from {rate.low:.{digits}%} to {rate.high:.{digits}%}. "
        ) + (f"All of it lies {side} half." if side else "It includes half.")
    else:
        bars.bar("This vote", None, text="no votes yet")
        caption = "Type in how many people chose each option."
    _add_study(bars, TWO_OPTIONS, "Tversky & Kahneman")
    return Scene(bars, caption=caption)


@explorer(
    "A hundred women like Linda",
    presets={
        "A plausible crowd": {},
        "Every teller a feminist": {"overlap": 100},
        "As little overlap as possible": {"overlap": 0},
    },
    feminists=Slider(80, "Feminists", high=100, whole=True),
    tellers=Slider(10, "Bank tellers", high=100, whole=True),
    overlap=Slider(70, "Overlap, from least to most", high=100, step=5, unit="%", whole=True),
)
def hundred_lindas(feminists: int, tellers: int, overlap: int) -> Scene:
    fewest = max(0, feminists + tellers - 100)
    both = fewest + round(overlap / 100 * (min(feminists, tellers) - fewest))
    feminist = np.zeros(100, dtype=bool)
    feminist[:both] = feminist[tellers : tellers + feminists - both] = True
    description = f"{feminists} filled dots, {tellers} boxes, and {both} filled dots in boxes"
    crowd = Canvas(x=(0, 10), y=(-1.3, 10), description=description)
    boxes = np.array([*_SEATS[:tellers], (3.9, -0.8)])
    crowd.rectangles(*(boxes - 0.43).T, *(boxes + 0.43).T, role="second", width=1.8)
    crowd.dots([*_SEATS[feminist], (0.5, -0.8)], "first", radius=8)
    crowd.dots([*_SEATS[~feminist]], "guide", radius=7, hollow=True)
    crowd.text((1, -0.8), "feminist", "first", anchor="start")
    crowd.text((4.55, -0.8), "bank teller", "second", anchor="start")
    bars = Bars("Out of 100", limits=(0, 100), digits=0, weight=0.9)
    bars.bar("Feminists", feminists, "first").bar("Bank tellers", tellers, "second")
    bars.bar("Bank tellers who are feminists", both, "classical")
    caption = (
        f"Of the {tellers} in boxes, {both} are feminists and {tellers - both} are not. "
        "A woman who is both is already counted among the tellers."
    )
    return Scene(crowd, bars, caption=caption)
