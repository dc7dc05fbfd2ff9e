"""Combined concepts: the guppy, two slits, Fock space and a borderline case."""

import cmath
import math

import numpy as np

from qcog_widgets.data import concepts as data
from qcog_widgets.interaction import Angle, Choice, Phase, Slider, explorer
from qcog_widgets.models import concepts
from qcog_widgets.models.goodness import rmse
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Canvas, Phasors, Plane, Plot, Scene, Slide, Table, digits_apart

# From the most fruit-like to the most vegetable-like.
_ITEMS = sorted(data.FRUITS_OR_VEGETABLES, key=lambda item: item.second / item.first)
_ROWS = {item.name: item for item in data.FRUITS_OR_VEGETABLES}
_MISPRINT = "Apple (as misprinted)"
_STORIES = {"guppy": ("pet", "fish"), "chess": ("game", "sport")}
_RULES = {
    "average": concepts.AVERAGE,
    "larger": concepts.LARGER,
    "tilted": concepts.POWER_MEAN,
    "shared": concepts.SHARED_PHASE,
    "own": concepts.OWN_PHASES,
}
_FITS = {name: concepts.best_fit(family) for name, family in _RULES.items()}
_MEMBERS = {
    "ashtray": (data.ASHTRAY, ("furnishing", "or", "furniture")),
    "cuckoo": (data.CUCKOO, ("bird", "and", "pet")),
}
_BORDERLINE = {
    "Tall and not tall": share(data.TALL_AND_NOT_TALL, data.BORDERLINE_PEOPLE),
    "Neither tall nor not tall": share(data.NEITHER_TALL_NOR_NOT_TALL, data.BORDERLINE_PEOPLE),
}


def memberships() -> Scene:
    """Hampton's cuckoo and ashtray, beside the limits that sets impose."""
    bird, tray = data.CUCKOO, data.ASHTRAY
    cuckoo = Bars("Is a cuckoo …").bar("a bird?", bird.first, "first")
    cuckoo.bar("a pet?", bird.second, "second", text=f"{bird.second}")
    cuckoo.bar("a bird and a pet?", bird.combined, "data")
    cuckoo.rule(min(bird.first, bird.second), "the classical ceiling for “and”")
    ashtray = Bars("Is an ashtray …").bar("a furnishing?", tray.first, "first")
    ashtray.bar("furniture?", tray.second, "second").bar("either one?", tray.combined, "data")
    ashtray.rule(max(tray.first, tray.second), "the classical floor for “or”")
    caption = "Membership weights from Hampton (1988), by way of Aerts (2009)."
    return Scene(cuckoo, ashtray, caption=caption)


@explorer(
    "Two steps, or one new concept?",
    presets={
        "Guppy": {},
        "Chess": {"story": "chess", "item": -10, "second": 60},
        "Outside the wedge": {"item": 85},
    },
    story=Choice("guppy", "Names", options={"guppy": "pet fish", "chess": "sport and game"}),
    item=Angle(30, "The item’s arrow", low=-30, high=100),
    second=Angle(70, "Angle between the concepts", low=20, high=90),
    blend=Slider(0.5, "Composite’s lean to the second", step=0.05, role="classical"),
)
def guppy(story: str, item: float, second: float, blend: float) -> Scene:
    judged = concepts.prototypes(item_deg=item, first_deg=0, second_deg=second, blend=blend)
    one, other = _STORIES[story]
    plane = Plane(view=(-3, 93), holding=[item]).axis(0, one)
    plane.axis(second, other, "second", drag="second")
    plane.axis(judged.composite_deg, "composite", "classical").state(item, story, drag="item")
    plane.shadow(item, judged.composite_deg, "classical")
    start, end = (0, second) if judged.first >= judged.second else (second, 0)
    plane.shadow(plane.shadow(item, start, "guide", width=0), end, "quantum", "two steps")
    parts, wholes = (judged.first, judged.second), (judged.in_turn, judged.composite)
    digits = max(digits_apart(max(whole, part), part) for whole in wholes for part in parts)
    bars = Bars(f"How well {story} fits", digits=digits)
    bars.bar(one.capitalize(), judged.first, "first").bar(
        other.capitalize(), judged.second, "second"
    )
    bars.heading("Both").bar("Two steps", judged.in_turn).bar(
        "Composite", judged.composite, "classical"
    )
    verdicts = ["beats neither concept", "beats one concept", "beats both: a guppy effect"]
    caption = " ".join(
        f"{name}, {value:.{digits}f}, {verdicts[judged.exceeds(value)]}."
        for name, value in zip(("The two-step shadow", "The composite"), wholes, strict=True)
    )
    return Scene(plane, bars, caption=caption)


def _screens(chosen: data.Item, combined: float) -> Canvas:
    items = [chosen if item.name == chosen.name else item for item in _ITEMS]
    place, x = items.index(chosen), np.arange(len(items))
    fruit, vegetable, either = np.array([[i.first, i.second, i.combined] for i in items]).T
    either[place] = combined
    screens = Canvas(
        x=(-1, 24),
        y=(-0.035, 0.57),
        aspect=1.05,
        description="Three screens show the weights of 24 items: for fruits, for vegetables, "
        f"and for fruits or vegetables. {chosen.name} is picked out",
    )
    rows = [
        (0.39, fruit, "first", "Slit 1 open: fruits"),
        (0.20, vegetable, "second", "Slit 2 open: vegetables"),
        (0.0, either, "quantum", "Both open: fruits or vegetables"),
    ]
    for floor, heights, role, name in rows:
        tops = floor + heights
        screens.rectangles(x - 0.4, floor, x + 0.4, tops, role=role, fill=0.35, width=0)
        screens.rectangles(place - 0.4, floor, place + 0.4, tops[place], role=role, fill=1)
        screens.text((-0.5, floor + 0.165), name, role, anchor="start", bold=True)
    average = (fruit + vegetable) / 2
    screens.line(np.transpose([[x - 0.45, x + 0.45], [average] * 2], (2, 1, 0)), "classical")
    key = "dashes: the average"
    screens.text((-0.5, 0.165), key, "classical", anchor="start", size=12, shift=(0, -16))
    return screens.text((min(max(place, 3), 20), -0.02), chosen.name, size=12, bold=True)


@explorer(
    "Fruits or vegetables through two slits",
    presets={
        "Mushroom, no interference": {},
        "Mushroom, fitted": {"phase": 19},
        "Elderberry, fitted": {"item": "Elderberry", "phase": 113},
        "The misprint fits too": {"item": _MISPRINT, "phase": 107},
    },
    item=Choice(
        "Mushroom",
        "Item",
        options={name: name for name in sorted([*_ROWS, _MISPRINT])} | {"Apple": "Apple (mended)"},
    ),
    phase=Phase(90, "This item’s phase", high=180),
)
def two_slits(item: str, phase: float) -> Scene:
    row = data.APPLE_AS_PRINTED if item == _MISPRINT else _ROWS[item]
    light = concepts.two_slits(row.first, row.second, phase)
    arrows = [math.sqrt(row.first / 2), cmath.rect(math.sqrt(row.second / 2), math.radians(phase))]
    phasors = Phasors(
        f"{row.name}: two amplitudes",
        arrows,
        ["fruit", "vegetable"],
        drag="phase",
        x=(-0.2, 0.46),
        y=(-0.27, 0.27),
    )
    bars = Bars(limits=(0, 0.17), digits=3)
    bars.bar("Sum, squared", light.combined, observed=row.combined)
    bars.band(light.lowest, light.highest, "within reach of some phase", "quantum")
    change = round(light.interference, 3)
    effect = f"{'adds' if change > 0 else 'takes away'} {abs(change):.3f}"
    effect = effect if change else "adds nothing"
    caption = (
        f"The average is {light.average:.3f}, and interference {effect}. "
        f"The model gives {light.combined:.3f}; the table has {row.combined:.3f}."
    )
    return Scene(_screens(row, light.combined), [phasors, bars], caption=caption)


@explorer(
    "Five rules for “fruits or vegetables”",
    presets={family.name: {"rule": name} for name, family in _RULES.items()},
    rule=Choice("average", "Rule", options={name: one.name for name, one in _RULES.items()}),
)
def rules(rule: str) -> Scene:
    chart = Plot(x=(0, 0.1), y=(0, 0.1), x_label="the rule’s weight", y_label="people’s weight")
    chart.line([(0, 0), (0.1, 0.1)], dashed=True)
    roles = {name: "quantum" if name in ("shared", "own") else "classical" for name in _RULES}
    fit = _FITS[rule]
    points = np.column_stack([fit.predicted, fit.observed])
    chart.dots(points, roles[rule])
    misses = np.abs(fit.predicted - fit.observed)
    worst, family = list(_ROWS)[misses.argmax()], _RULES[rule]
    if misses.max() > 1e-6:
        chart.label(points[misses.argmax()], worst, size=12)
        verdict = f"Its worst miss is {worst.lower()}, by {misses.max():.3f}."
    else:
        verdict = f"It misses nothing, with {family.parameter_count} parameters for 24 numbers."
    rows = [
        [(one.name, roles[name] if name == rule else ""), one.parameter_count, _FITS[name].rmse]
        for name, one in _RULES.items()
    ]
    table = Table("Best fits", ["Rule", "Parameters", "RMSE"], rows, digits=4)
    caption = f"{family.name}: a dot for each item, on the dashed line if it is right. {verdict}"
    return Scene(chart, table, caption=caption)


@explorer(
    "Would the phases fit nonsense?",
    presets={"The real data": {}, "Shuffled": {"shuffle": 11}},
    shuffle=Slider(0, "Shuffle number (0 is none)", high=30, whole=True),
)
def shuffled(shuffle: int) -> Scene:
    judged = np.array([item.combined for item in _ITEMS])
    if shuffle:
        # The old generator, because its stream is the same in every version of numpy.
        judged = np.random.RandomState(shuffle).permutation(judged)
    ranges = [concepts.two_slits(item.first, item.second, 90) for item in _ITEMS]
    low, average, high = np.array([[one.lowest, one.average, one.highest] for one in ranges]).T
    fits, x = (low <= judged) & (judged <= high), np.arange(len(_ITEMS))
    chart = Plot(
        x=(-1, 24),
        y=(0, 0.17),
        x_ticks={2: "fruit-like", 21: "vegetable-like"},
        y_label="weight for “fruits or vegetables”",
        description="A strip for each item shows the weights that some phase can produce",
    )
    chart.rectangles(x - 0.35, low, x + 0.35, high, role="quantum", fill=0.25, width=0)
    chart.points(x[fits], judged[fits]).points(x[~fits], judged[~fits], "second", hollow=True)
    count = Bars("A phase for each item", limits=(0, 24), digits=0)
    count.bar("Items fitted exactly", int(fits.sum()))
    error = Bars("The average", limits=(0, 0.04), digits=3)
    error.bar("Typical miss (RMSE)", rmse(judged, average), "classical")
    caption = (
        f"{'With the weights dealt out at random' if shuffle else 'With the real weights'}, "
        f"{fits.sum()} of 24 dots lie in their strips, so that a phase fits them exactly."
    )
    return Scene(chart, [count, error], caption=caption)


_OWN = {"item": ["own"]}


@explorer(
    "The two sectors of Fock space",
    presets={
        "Ashtray, logic alone": {"logic": 1},
        "Ashtray, fitted": {"logic": 0, "phase": 123},
        "Cuckoo": {"item": "cuckoo", "logic": 0},
        "A guppy effect": {"item": "own", "phase": 30},
    },
    item=Choice("ashtray", "Item", options={n: n for n in _MEMBERS} | {"own": "your own"}),
    first=Slider(0.6, "Weight in the first concept", when=_OWN, role="first"),
    second=Slider(0.5, "Weight in the second", when=_OWN, role="second"),
    word=Choice("and", "Joined by", options=["and", "or"], when=_OWN),
    logic=Slider(0.3, "Share of the logical sector", role="classical"),
    phase=Phase(90, "Phase in the emergent sector", high=180),
)
def fock(item: str, first: float, second: float, word: str, logic: float, phase: float) -> Scene:
    observed, one, other = None, "first", "second"
    if item in _MEMBERS:
        row, (one, word, other) = _MEMBERS[item]
        first, second, observed = row.first, row.second, row.combined
    phases = range(0, 181, 6)
    *curve, result = (
        concepts.fock(first, second, connective=word, logic=logic, phase=each)
        for each in (*phases, phase)
    )
    chart = Plot(
        x=(0, 180), x_label="phase", x_unit="°", y_label=f"weight in “{one} {word} {other}”"
    )
    chart.band([0, 180], *result.classical)
    chart.curve(phases, [each.combined for each in curve])
    chart.point(phase, result.combined, "quantum", drag=Slide(x="phase"))
    bars = Bars("Membership weights", digits=3 if item == "cuckoo" else 2)
    bars.bar(one.capitalize(), first, "first").bar(other.capitalize(), second, "second")
    bars.heading(f"{one.capitalize()} {word} {other}")
    bars.bar("Emergent", result.emergent, hollow=True)
    bars.bar("Logical", result.logical, "classical", hollow=True)
    bars.bar("Together", result.combined, observed=observed)
    low, high = result.classical
    caption = f"The model gives {result.combined:.2f}; sets allow "
    caption += f"{low:.2f} to {high:.2f} (shaded)." if high - low > 0.005 else f"only {low:.3g}."
    if observed is not None:
        chart.horizontal(observed, "data", "people")
        caption += f" People gave {observed:.2f}."
        if observed > result.highest:
            caption += f" No setting gives more than {result.highest:.2f}."
    return Scene(chart, bars, caption=caption)


@explorer(
    "Tall and not tall",
    presets={
        "True opposites": {},
        "Not quite opposites": {"man": 30, "not_tall": 60},
        "Fitted to people": {"man": 48, "not_tall": 7},
    },
    man=Angle(45, "The man’s arrow", low=0, high=90),
    not_tall=Angle(90, "“Not tall” axis", low=0, high=90),
)
def borderline(man: float, not_tall: float) -> Scene:
    judged = concepts.borderline(man_deg=man, not_tall_deg=not_tall)
    plane = Plane(view="quadrant").axis(0, "tall")
    plane.axis(not_tall, "not tall", "second", drag="not_tall").state(man, "the man", drag="man")
    plane.shadow(plane.shadow(man, 0, "first", width=3), not_tall, "quantum")
    bars = Bars(percent=True)
    predictions = judged.both, judged.neither
    for (sentence, people), predicted in zip(_BORDERLINE.items(), predictions, strict=True):
        bars.heading(f"“{sentence}”").estimate("People", people)
        bars.bar("Two axes", predicted).bar("Two looks", judged.two_looks, "classical")
    plainly = concepts.borderline(man_deg=0, not_tall_deg=not_tall)
    bars.heading("“Tall and not tall”, of a plainly tall man")
    bars.bar("Two axes", judged.not_tall_given_tall).bar(
        "Two looks", plainly.two_looks, "classical"
    )
    caption = (
        f"The axes give {judged.both:.0%} for “both” and {judged.neither:.0%} for “neither”. They "
        f"also say that {judged.not_tall_given_tall:.0%} would say “both” of a plainly tall man."
    )
    return Scene(plane, bars, caption=caption)
