"""Linda in the plane: one projection against two."""

from qcog_widgets.interaction import Angle, Choice, Steps, explorer
from qcog_widgets.models import conjunction
from qcog_widgets.scene import Bars, Plane, Plot, Scene, Slide, digits_apart, printed_gap

ARROW = Angle(0, "Your impression of Linda", low=-30, high=90)
FEMINIST = Angle(25, "Feminist axis", low=-30, high=90)
TELLER = Angle(80, "Bank teller axis", low=0, high=100)
_STEPS = ["The arrow", "Straight to teller", "To feminist", "Then on to teller"]


def lindas_plane(state: float, feminist: float, teller: float) -> Plane:
    plane = Plane(view=(-3, 93), holding=(state, feminist, teller), weight=1.2)
    plane.axis(feminist, "feminist", "first", drag="feminist")
    plane.axis(teller, "bank teller", "second", drag="teller")
    return plane.state(state, "Linda", drag="state")


def _verdict(both: float, teller: float) -> str:
    gap = printed_gap(both, teller)
    if gap > 0:
        return f"Two steps keep {both:.2f}, one step only {teller:.2f}: the fallacy."
    if gap < 0:
        return f"Two steps keep {both:.2f}, one step {teller:.2f}: teller wins, as it should."
    return f"Two steps and one step keep about the same, {both:.2f}."


@explorer(
    "Two projections against one",
    presets={
        "The fallacy": {},
        "Feminist on the far side": {"feminist": -25, "teller": 60},
        "Teller out of the question": {"feminist": 45, "teller": 90},
        "A likely teller": {"state": 70},
    },
    state=ARROW,
    feminist=FEMINIST,
    teller=TELLER,
    step=Steps(3, "Projection", names=_STEPS),
)
def linda(state: float, feminist: float, teller: float, step: int) -> Scene:
    judged = conjunction.predict(feminist, teller, state)
    plane = lindas_plane(state, feminist, teller)
    if step >= 2:
        halfway = plane.shadow(state, feminist, "first")
    if step >= 3:
        plane.shadow(halfway, teller, "quantum", "two steps", width=11)
    if step >= 1:
        plane.shadow(state, teller, "second", "one step")
    bars = Bars("Squared length of each shadow")
    bars.bar("Bank teller", judged.teller, "second", known=step >= 1)
    bars.bar("Feminist", judged.feminist, "first", known=step >= 2)
    bars.bar("Feminist, then bank teller", judged.feminist_then_teller, known=step >= 3)
    if step >= 3:
        bars.rule(min(judged.teller, judged.feminist), "the classical ceiling for “both”")
    captions = [
        f"The arrow lies {abs(feminist - state):.0f}° from feminist and "
        f"{abs(teller - state):.0f}° from bank teller.",
        f"Dropped straight onto bank teller, the arrow keeps {judged.teller:.2f}.",
        f"Dropped onto feminist, the arrow keeps {judged.feminist:.2f}.",
        _verdict(judged.feminist_then_teller, judged.teller),
    ]
    return Scene(plane, bars, caption=captions[step], calculation=plane.routes)


@explorer(
    "Which angles give a fallacy?",
    presets={
        "Linda": {},
        "The largest fallacy": {"feminist": 35, "teller": 71},
        "No fallacy": {"feminist": 25, "teller": 120},
        "“Or” instead of “and”": {"word": "or"},
    },
    feminist=Angle(25, "Arrow to feminist axis", low=0, high=90),
    teller=Angle(80, "Arrow to bank teller axis", low=0, high=180),
    word=Choice(
        "and", "Statement", options={"and": "feminist and teller", "or": "feminist or teller"}
    ),
)
def fallacy_map(feminist: float, teller: float, word: str) -> Scene:
    judged = conjunction.predict(feminist, teller)
    chart = Plot(
        x=(0, 90),
        y=(0, 180),
        x_label="feminist axis",
        y_label="bank teller axis",
        x_unit="°",
        y_unit="°",
        aspect=1.05,
    )
    chart.polygon([[(0, 0), (90, 90), (90, 0)], [(0, 180), (90, 90), (90, 180)]], width=0)
    for height in (22, 158):
        chart.text((66, height), "teller is likelier:\nnot Linda’s story", "guide", size=12)
    bars = Bars("The model’s judgments").bar("Feminist", judged.feminist, "first")
    bars.bar("Bank teller", judged.teller, "second")
    if word == "and":
        name, value, fallacy = "conjunction", judged.conjunction, judged.conjunction_fallacy
        limit, outlines = min(judged.feminist, judged.teller), conjunction.conjunction_region()
    else:
        name, value, fallacy = "disjunction", judged.disjunction, judged.disjunction_fallacy
        limit, outlines = max(judged.feminist, judged.teller), conjunction.disjunction_region()
    for outline in outlines:
        chart.polygon(outline, "quantum", fill=0.22)
    chart.text((54, 78), f"{name}\nfallacy", "quantum", size=12, bold=True)
    chart.point(feminist, teller, "state", drag=Slide("feminist", "teller"))
    bound = "ceiling" if word == "and" else "floor"
    bars.bar(f"Feminist {word} bank teller", value).rule(limit, f"the classical {bound}")
    n = digits_apart(value, limit) if fallacy else 2
    caption = f"“Feminist {word} teller” gets {value:.{n}f}; "
    caption += f"the classical {bound} is {limit:.{n}f}. "
    gap = abs(printed_gap(value, limit, n))
    caption += f"A {name} fallacy of {gap:.{n}f}." if fallacy else "No fallacy."
    return Scene(chart, bars, caption=caption)


@explorer(
    "Unpacking “bank teller” into two cases",
    presets={
        "The cases add up to more": {},
        "The cases add up to less": {"feminist": -25, "teller": 30},
        "Mind made up on feminism": {"state": 25},
    },
    state=ARROW,
    feminist=FEMINIST,
    teller=TELLER,
)
def unpacking(state: float, feminist: float, teller: float) -> Scene:
    judged = conjunction.predict(feminist, teller, state)
    plane = Plane(weight=1.2).axis(feminist, "feminist", opposite="not feminist", drag="feminist")
    plane.axis(teller, "bank teller", "second", drag="teller").state(state, "Linda", drag="state")
    for answer, role in ((feminist, "quantum"), (feminist + 90, "third")):
        plane.shadow(plane.shadow(state, answer, "first", width=3), teller, role, width=9)
    bars = Bars("Two ways to reach “bank teller”")
    bars.bar("Feminist, then teller", judged.feminist_then_teller)
    bars.bar("Not feminist, then teller", judged.not_feminist_then_teller, "third")
    cases = [(judged.feminist_then_teller, "quantum"), (judged.not_feminist_then_teller, "third")]
    bars.stack("Unpacked", cases).bar("Teller, asked directly", judged.teller, "second")
    gap = printed_gap(judged.teller, judged.unpacked_teller)
    effect = f"{'work against' if gap < 0 else 'reinforce'} each other, by {abs(gap):.2f}"
    caption = (
        f"The two cases add up to {judged.unpacked_teller:.2f}; asked directly, teller gets "
        f"{judged.teller:.2f}. The two routes {effect if gap else 'show no interference'}."
    )
    return Scene(plane, bars, caption=caption)
