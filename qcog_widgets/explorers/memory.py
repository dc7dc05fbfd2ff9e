"""Overdistribution in memory: the plane, the dual-process account, and what each forecasts."""

from itertools import pairwise

import numpy as np

from qcog_widgets.interaction import Angle, Slider, Steps, explorer
from qcog_widgets.models import memory
from qcog_widgets.models.memory import Acceptance
from qcog_widgets.scene import Bars, Plane, Plot, Scene, Table, number

# Three depths of shade, so that the kinds of word differ without colour.
_KINDS = (
    ("recollected", "third", 0.9),
    ("only familiar", "classical", 0.55),
    ("guessed", "guide", 0.25),
)
# Closer together near 0 and 1, where the curves are steepest.
_RATES = np.sin(np.linspace(0, np.pi / 2, 41)) ** 2


def _parts_and_whole(rates: Acceptance, role: str) -> Bars:
    bars = Bars("Probability of a yes", limits=(0, 2))
    bars.bar("“Studied?”", rates.verbatim, "first").bar("“New but related?”", rates.gist, "second")
    bars.stack("The two added", [(rates.verbatim, "first"), (rates.gist, "second")])
    return bars.bar("“Either?”", rates.either, role).rule(1, "certainty", "guide")


def _verdict(rates: Acceptance) -> str:
    parts, whole = round(rates.verbatim + rates.gist, 2), round(rates.either, 2)
    if parts == whole:
        return f"The parts add up to the whole, {whole:.2f}: no overdistribution."
    said = (
        f"The parts add up to {parts:.2f} and the whole is {whole:.2f}: "
        f"{'over' if parts > whole else 'under'}distribution of {abs(parts - whole):.2f}."
    )
    visible = rates.part_exceeds_whole and round(max(rates.verbatim, rates.gist), 2) > whole
    return said + " One part alone exceeds the whole." * visible


@explorer(
    "Verbatim and gist in one plane",
    presets={
        "Overdistribution": {},
        "“Either”, in two steps": {"question": 2},
        "Exclusive questions": {"gist": 90, "question": 2},
        "The part exceeds the whole": {"gist": 45, "state": 0, "question": 2},
    },
    state=Angle(50, "Memory of the word", low=-45, high=90),
    gist=Angle(20, "Gist axis", low=0, high=90),
    question=Steps(0, "Shadow for", names=["“Studied?”", "“New but related?”", "“Either?”"]),
)
def verbatim_and_gist(state: float, gist: float, question: int) -> Scene:
    rates = memory.predict(gist_deg=gist, state_deg=state)
    # Every shadow lies on the circle that has the arrow for its diameter.
    plane = Plane(view=(-30, 120), holding=[state - 30]).axis(0, "verbatim")
    plane.axis(gist, "gist", "second", opposite="not gist", drag="gist")
    plane.state(state, "memory", drag="state")
    if question == 0:
        plane.shadow(state, 0, "first")
    else:
        plane.shadow(state, gist, "second", "yes at once" * (question == 2))
    if question == 2:
        refused = plane.shadow(state, gist + 90, "second", width=2)
        plane.shadow(refused, 0, "quantum", "second chance", width=9)
    return Scene(plane, _parts_and_whole(rates, "quantum"), caption=_verdict(rates))


@explorer(
    "Recollection, familiarity and guessing",
    presets={
        "Just after study": {},
        "The details have faded": {"recollection": 0.15},
        "Recollection alone": {"familiarity": 0},
        "Guessing, unevenly": {"familiarity": 0.2, "guess": 0.4, "either_guess": 0.7},
    },
    recollection=Slider(0.5, "Recollection", role="third"),
    familiarity=Slider(0.6, "Familiarity", role="classical"),
    guess=Slider(0, "Guess yes, narrow questions"),
    either_guess=Slider(0, "Guess yes, “either”"),
)
def dual_process(
    recollection: float, familiarity: float, guess: float, either_guess: float
) -> Scene:
    rates = memory.dual_process(
        recollection=recollection, familiarity=familiarity, guess=guess, either_guess=either_guess
    )
    known = recollection + (1 - recollection) * familiarity
    strips = Plot(
        "Which studied words get a yes?",
        y=(-2.7, 0.5),
        y_ticks=[],
        x_unit="%",
        description=f"{recollection:.0%} of words are recollected, "
        f"{known - recollection:.0%} are only familiar, and the rest are left to guessing",
    )
    asked = ("“Studied?”", 0, guess), ("“New but related?”", recollection, guess)
    for row, (name, start, guessed) in enumerate([*asked, ("“Either?”", 0, either_guess)]):
        strips.text((0, -row), name, anchor="start", shift=(4, 10))
        edges = pairwise((start, recollection, known, known + (1 - known) * guessed))
        for (_, role, fill), (left, right) in zip(_KINDS, edges, strict=True):
            strips.rectangles(left, -row - 0.5, right, -row, role=role, fill=fill, width=0)
        strips.rectangles(0, -row - 0.5, 1, -row, fill=0)
    for name, role, _ in _KINDS:
        strips.legend(name, role, "area")
    return Scene(strips, _parts_and_whole(rates, "classical"), caption=_verdict(rates))


@explorer(
    "Two rates given, the third forecast",
    presets={
        "The accounts disagree": {},
        "Too much for addition": {"verbatim": 0.8, "gist": 0.4},
        "Only the plane is left": {"verbatim": 0.5, "gist": 0.7},
    },
    verbatim=Slider(0.6, "Yes to “studied?”"),
    gist=Slider(0.25, "Yes to “new but related?”"),
)
def three_accounts(verbatim: float, gist: float) -> Scene:
    told = memory.forecasts(verbatim=verbatim, gist=gist)
    chart = Plot(x_label="yes to “new but related?”", y_label="yes to “either?”", aspect=1)
    near, far = np.transpose([memory.forecasts(verbatim=verbatim, gist=g).quantum for g in _RATES])
    chart.vertical(gist, drag="gist").curve(_RATES, near, label="plane").curve(_RATES, far)
    chart.line([(0, verbatim), (1 - verbatim, 1)], "classical", "additive", width=2.2, dashed=True)
    chart.line([(0, verbatim), (verbatim, verbatim)], "classical", "dual process", width=2.2)
    rows = [
        ("Additive", told.additive, "classical"),
        ("Dual process", told.dual_process, "classical"),
        ("Plane, low", told.quantum[0], "quantum"),
        ("Plane, high", told.quantum[1], "quantum"),
    ]
    cells = []
    for name, either, role in rows:
        cells.append([(name, role), either, "" if either is None else verbatim + gist - either])
        if either is not None:
            chart.point(gist, either, role)
    table = Table("Two parameters each", ["Account", "“Either?”", "Overdistribution"], cells)
    out = [name.lower() for name, either, _ in rows if either is None]
    caption = (
        f"For made-up rates of {verbatim:.2f} and {gist:.2f}, the plane forecasts "
        f"{' or '.join(dict.fromkeys(map(number, told.quantum)))} for “either”. "
    )
    caption += f"Ruled out already: {', '.join(out)}." if out else "No account is ruled out yet."
    return Scene(chart, table, caption=caption)
