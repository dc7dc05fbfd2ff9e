"""Entangled states, the CHSH game, and The Animal Acts."""

from itertools import product

import numpy as np

from qcog_widgets.data.entanglement import ACTS, ANIMAL_ACTS, ANIMALS
from qcog_widgets.interaction import Angle, Choice, Slider, Steps, Switch, explorer
from qcog_widgets.models import entanglement
from qcog_widgets.models.entanglement import CARDS, CLASSICAL_LIMIT, QUANTUM_LIMIT, Chsh
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Canvas, Grid, Plane, Plot, Scene, Table, digits_apart, number

_TABLES = list(product((0, 1), repeat=2))
_NAMES = {"a": "A", "a2": "A′", "b": "B", "b2": "B′"}
_PLAYERS = {"a": "first", "b": "second"}
_PAIRS = [f"{a} with {b}" for a, b in product(("A", "A′"), ("B", "B′"))]
_COUNTS = np.array(ANIMAL_ACTS)
_PEOPLE = int(_COUNTS[0, 0].sum())
_ANIMAL_TEST = entanglement.chsh_test(_COUNTS)
_LISTS = [f"{'/'.join(ANIMALS[a])} × {'/'.join(ACTS[b])}" for a, b in _TABLES]
_RIVALS = {
    "entangled": entanglement.ENTANGLED,
    "selective": entanglement.SELECTIVE,
    "sentences": entanglement.SENTENCES,
}
_FITS = {name: entanglement.best_fit(family) for name, family in _RIVALS.items()}


def choices() -> Scene:
    """The four tables of The Animal Acts."""
    grids = [
        Grid(f"List {n}", _COUNTS[a, b], ANIMALS[a], ACTS[b], "data", highest=_PEOPLE)
        for n, (a, b) in enumerate(_TABLES, 1)
    ]
    caption = f"How many of {_PEOPLE} people chose each sentence (Aerts & Sozzo, 2011)."
    return Scene(grids[:2], grids[2:], caption=caption)


@explorer(
    "One arrow for two questions",
    presets={
        "A product state": {},
        "Partly entangled": {"if_happy": 20, "if_unhappy": 60},
        "Fully entangled": {"happy": 45, "if_happy": 0, "if_unhappy": 90},
    },
    happy=Angle(40, "Happiness arrow", low=10, high=80),
    if_happy=Angle(35, "Job arrow, if happy", low=-90, high=90),
    if_unhappy=Angle(35, "Job arrow, if not happy", low=-90, high=90),
)
def two_parts(happy: float, if_happy: float, if_unhappy: float) -> Scene:
    state = entanglement.pair(first_deg=happy, if_yes_deg=if_happy, if_no_deg=if_unhappy)
    plane = Plane("The job’s two arrows", view="quadrant", holding=(if_happy, if_unhappy))
    plane.axis(0, "employed", "second").axis(90, "not employed", "second")
    plane.state(if_happy, "if happy", "first", drag="if_happy")
    plane.state(if_unhappy, "if not happy", "third", drag="if_unhappy", dashed=True)
    names = ["happy", "not happy"], ["employed", "not employed"]
    amplitudes = Grid("Amplitudes", state.amplitudes, *names, "guide")
    chances = Grid("Their squares: probabilities", state.table, *names)
    meter = Bars(digits=digits_apart(state.entanglement) if state.entangled else 2)
    meter.bar("Entanglement", state.entanglement)
    given = state.table[:, 0] / state.table.sum(axis=1)
    verdict = "differ, so the state is entangled" if state.entangled else "agree: a product state"
    caption = (
        f"The job arrows {verdict}. “Employed” has probability {given[0]:.2f} given happy, and "
        f"{given[1]:.2f} given not happy."
    )
    return Scene(plane, [amplitudes, chances, meter], caption=caption)


@explorer(
    "Can one card win all four rounds?",
    presets={"Always yes": {}, "Mend the last round": {"b2": False}},
    **{name: Switch(True, f"Say yes to {shown}") for name, shown in _NAMES.items()},
)
def card(**answers: bool) -> Scene:
    corners = {"a": (-1, 1), "b": (1, 1), "a2": (1, -1), "b2": (-1, -1)}
    square = Canvas(x=(-1.6, 1.6), y=(-1.45, 1.45))
    rows, score = [], 0
    for pair, (one, other) in zip(_PAIRS, product(("a", "a2"), ("b", "b2")), strict=True):
        goal = "differ" if (one, other) == ("a2", "b2") else "match"
        won = (answers[one] == answers[other]) == (goal == "match")
        score += 1 if won else -1
        ends = np.array([corners[one], corners[other]])
        middle, role = ends.mean(axis=0), "classical" if won else "guide"
        square.line(middle + 0.66 * (ends - middle), role, width=4 if won else 2, dashed=not won)
        square.text(middle * (0.62, 0.8), f"must\n{goal}" if middle[0] else f"must {goal}", role)
        rows.append([(pair, ""), (goal, ""), ("won, +1" if won else "lost, −1", role)])
    for name, corner in corners.items():
        yes, shown = answers[name], _NAMES[name]
        square.circle(corner, 0.34, _PLAYERS[name[0]], fill=0.25 * yes, width=2)
        square.text(corner, f"{shown}\n{'yes' if yes else 'no'}", bold=True)
        square.button(corner, 0.34, f"Change the answer to {shown}", {name: not yes})
    table = Table("The four rounds", ["Asked", "Goal", "Result"], rows)
    caption = f"This card wins {(score + 4) // 2} of the 4 rounds and scores {number(score, 0)}."
    return Scene(square, table, caption=caption)


def _correlations(test: Chsh, names: list[str], role: str) -> Bars:
    bars = Bars("Correlations (pale: the odd round)", limits=(-1, 1))
    for name, table in zip(names, _TABLES, strict=True):
        bars.bar(name, test.correlations[table], role, hollow=table == test.odd)
    return bars


def _gauge(s: float, role: str, interval: tuple[float, float] | None = None) -> Bars:
    bars = Bars("The CHSH score", limits=(0, 4)).bar(
        "S", s, role, interval=interval, hollow=bool(interval)
    )
    bars.rule(CLASSICAL_LIMIT, "2, the limit for cards")
    return bars.rule(QUANTUM_LIMIT, f"{QUANTUM_LIMIT:.2f}, the quantum limit", "quantum")


def _sum(test: Chsh) -> str:
    signs = [-1 if table == test.odd else 1 for table in _TABLES]
    terms = test.correlations.ravel() * signs
    terms = terms if terms.sum() >= 0 else -terms
    text = " ".join(f"{'−' if term < -0.005 else '+'} {abs(term):.2f}" for term in terms)
    digits = digits_apart(test.s, CLASSICAL_LIMIT) if test.beats_cards else 2
    return f"S = {text.removeprefix('+ ')} ≈ {test.s:.{digits}f}."


def _axis(default: float, name: str) -> Angle:
    return Angle(default, f"Axis of {name}", low=-90, high=90, step=0.5)


@explorer(
    "Four angles and an entangled pair",
    presets={
        "One question, asked twice": {"a2": 0, "b": 0, "b2": 0},
        "The best angles": {},
        "A product state": {"weight": 1},
        "Two glued coins": {"settled": 1},
    },
    a=_axis(0, "A"),
    a2=_axis(45, "A′"),
    b=_axis(22.5, "B"),
    b2=_axis(-22.5, "B′"),
    weight=Slider(0.5, "Weight on “yes, yes”"),
    settled=Slider(0, "Chance already settled"),
)
def bell_test(weight: float, settled: float, **angles: float) -> Scene:
    tables = entanglement.bell_tables(weight=weight, dephasing=settled, **angles)
    test = entanglement.chsh_test(tables)
    plane = Plane("The axes for yes", view=(-45, 50), holding=[*angles.values()])
    for name, shown in _NAMES.items():
        plane.axis(angles[name], shown, _PLAYERS[name[0]], drag=name)
    possible = entanglement.joint_distribution(tables) is not None
    caption = f"{_sum(test)} {'A' if possible else 'No'} pack of cards could give these answers."
    columns = [_correlations(test, _PAIRS, "quantum"), _gauge(test.s, "quantum")]
    return Scene(plane, columns, caption=caption)


@explorer(
    "Is there a pack of cards?",
    presets={
        "A pack exists": {},
        "S is too large": {"care": 0.7},
        "The marginals shift": {"lean": 0.6},
        "Beyond the quantum limit": {"care": 1},
    },
    care=Slider(0.4, "Chance of playing to win"),
    lean=Slider(0, "Lean to yes in the odd round"),
)
def one_head(care: float, lean: float) -> Scene:
    tables = entanglement.rule_tables(care=care, lean=lean)
    test, pack = entanglement.chsh_test(tables), entanglement.joint_distribution(tables)
    chart = Plot(
        "A pack that gives the same answers",
        x=(-0.7, 15.7),
        y=(0, 0.15),
        x_ticks={n: "\n".join("YN"[answer] for answer in one) for n, one in enumerate(CARDS)},
        y_label="share of the pack",
        x_label="the 16 cards: answers to A, A′, B, B′",
        description="There is none" if pack is None else f"Its largest share is {pack.max():.2f}",
    )
    if pack is None:
        chart.text((7.5, 0.08), "No such pack exists", "ink", bold=True)
    else:
        chart.columns(range(len(CARDS)), pack, 0.8, "classical")
    digits = digits_apart(test.contextuality) if test.contextual else 2
    correction = Bars("Allowing for shifts", limits=(-2, 2), digits=digits)
    correction.bar("Shift, Δ", test.total_shift, "data")
    correction.bar("S − 2 − Δ", test.contextuality, "data")
    faults = ["S is above 2"] * test.beats_cards + ["the marginals shift"] * (not test.selective)
    caption = f"No pack can do this: {' and '.join(faults)}." if faults else "A pack can do this."
    caption += f" S − 2 − Δ is {number(test.contextuality, digits)}, so the answers are "
    caption += "contextual." if test.contextual else "not contextual."
    return Scene(chart, [_gauge(test.s, "data"), correction], caption=caption)


def _shares() -> Bars:
    bars = Bars("Who chose the first of each pair?", percent=True)
    sides = [(ANIMALS, ACTS, _ANIMAL_TEST.shares_a), (ACTS, ANIMALS, _ANIMAL_TEST.shares_b.T)]
    for (own, others, shares), role in zip(sides, ("first", "second"), strict=True):
        for setting, (one, other) in enumerate(own):
            bars.heading(f"“{one}” rather than “{other}”, beside …")
            for context, value in zip(others, shares[setting], strict=True):
                bars.estimate("/".join(context), share(round(value * _PEOPLE), _PEOPLE), role)
    return bars


@explorer(
    "The Animal Acts, before and after the correction",
    presets={"Before": {}, "The shifts": {"step": 1}, "After": {"step": 2}},
    step=Steps(0, "Step", names=["The score", "The shifts", "The corrected limit"]),
)
def animal_acts(step: int) -> Scene:
    test, margin = _ANIMAL_TEST, 1.96 * entanglement.standard_error(_COUNTS)
    interval = (test.s - margin, test.s + margin)
    if step == 0:
        caption = f"{_sum(test)} That is more than any pack of cards can score."
        gauge = _gauge(test.s, "data", interval)
        return Scene(_correlations(test, _LISTS, "data"), gauge, caption=caption)
    shifts = Bars("Shift in the mean score", limits=(0, 2))
    for n, (names, shift) in enumerate(zip([*ANIMALS, *ACTS], test.shifts, strict=True)):
        shifts.bar("/".join(names), shift, "first" if n < 2 else "second")
    if step == 1:
        caption = (
            f"Each pair of bars should be level. The shifts add to Δ = {test.total_shift:.2f}."
        )
        return Scene(_shares(), shifts, caption=caption)
    score = Bars("The score and its new limit", limits=(0, 6))
    score.estimate("S", (test.s, *interval))
    score.stack("2 + Δ", [(CLASSICAL_LIMIT, "classical"), (test.total_shift, "classical")])
    caption = f"S − 2 − Δ = {number(test.contextuality)}. The shifts more than account for S."
    return Scene(_shares(), [shifts, score], caption=caption)


@explorer(
    "Three models of The Animal Acts",
    presets={family.name: {"model": name} for name, family in _RIVALS.items()},
    model=Choice("entangled", "Model", options={name: one.name for name, one in _RIVALS.items()}),
)
def rivals(model: str) -> Scene:
    fit = _FITS[model]
    role = {"entangled": "quantum", "selective": "guide", "sentences": "classical"}[model]
    columns = [Bars(percent=True), Bars(percent=True)]
    for n, (a, b) in enumerate(_TABLES):
        columns[a].heading(f"List {n + 1}")
        for x, y in _TABLES:
            sentence, people = f"{ANIMALS[a][x]} {ACTS[b][y]}", fit.observed[n, x, y]
            columns[a].bar(sentence, fit.predicted[n, x, y], role, observed=people)
    s = entanglement.chsh_test(fit.predicted.reshape(2, 2, 2, 2)).s
    caption = (
        f"{fit.name}: {fit.parameter_count} parameters, G² = {fit.g_squared:.1f} on "
        f"{fit.degrees_of_freedom} degrees of freedom, {p_text(fit.p_value)}. "
        f"It predicts S = {s:.2f}."
    )
    return Scene(*columns, caption=caption)
