"""The classical rival, the two models beside the data, and what the quantum model cannot do."""

import numpy as np

from qcog_widgets import quantum, stored
from qcog_widgets.data.conjunction import TWO_OPTIONS
from qcog_widgets.explorers.conjunction.shadows import ARROW, FEMINIST, TELLER, lindas_plane
from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import conjunction
from qcog_widgets.models.primer import axis
from qcog_widgets.scene import Bars, Plane, Plot, Scene, Table, number

_CONJUNCTION_NOISE = Slider(0.15, "Misreading “both”", high=0.5)


@explorer(
    "Probability plus noise",
    presets={
        "More noise for “both”": {},
        "Equal noise": {"conjunction_noise": 0.1},
        "No noise": {"single_noise": 0, "conjunction_noise": 0},
    },
    true_teller=Slider(0.05, "True probability of teller", high=0.5),
    single_noise=Slider(0.1, "Misreading “teller”", high=0.5),
    conjunction_noise=_CONJUNCTION_NOISE,
)
def noise(true_teller: float, single_noise: float, conjunction_noise: float) -> Scene:
    true_both = conjunction.OVERLAP * true_teller
    noisy = conjunction.probability_plus_noise(
        true_teller, true_both, single_noise, conjunction_noise
    )
    estimates = np.linspace(0, 1, len(noisy.teller_estimates))
    tallest = max(0.4, noisy.teller_estimates.max(), noisy.both_estimates.max())
    chart = Plot(x=(-0.02, 1), y=(0, 1.1 * tallest), x_label="estimate", y_label="share of people")
    for shares, role, label, dashed in (
        (noisy.teller_estimates, "second", "teller", False),
        (noisy.both_estimates, "classical", "both", True),
    ):
        chart.curve(estimates, shares, role, dashed=dashed).points(
            estimates, shares, role, hollow=dashed
        )
        chart.legend(label, role, "dashes" if dashed else "line")
    means = Bars("Mean estimate").bar("Teller", noisy.teller, "second")
    means.bar("Both", noisy.both, "classical")
    rate = Bars("Share committing the fallacy", percent=True)
    rate.bar("Model", noisy.fallacy_rate, "classical", observed=TWO_OPTIONS.fallacy_rate)
    caption = (
        f"The true probabilities obey the rule: {true_both:.3f} for both, {true_teller:.3f} for "
        f"teller. Among these model people, {noisy.fallacy_rate:.0%} estimate “both” higher."
    )
    return Scene(chart, [means, rate], caption=caption)


_CLOSEST = {
    name: round(value, 2 if family is conjunction.NOISE else 1)
    for family in (conjunction.PLANE, conjunction.NOISE)
    for name, value in stored.parameters("conjunction", family.name).items()
}


@explorer(
    "Two models against the ratings",
    presets={
        "Earlier settings": {},
        "Closest fit of each": _CLOSEST,
        "The double fallacy": {"statement": "icy and frosty"},
    },
    statement=Choice(
        "snowy and not warm",
        "The weather is",
        options=["snowy and not warm", "warm and not snowy", "icy and frosty"],
    ),
    feminist=Angle(25, "Axis of the likelier part", low=0, high=90),
    teller=Angle(80, "Axis of the rarer part", low=0, high=90),
    true_feminist=Slider(0.8, "True probability, likelier part"),
    true_teller=Slider(0.05, "True probability, rarer part", high=0.5),
    single_noise=Slider(0.1, "Misreading one part", high=0.5),
    conjunction_noise=_CONJUNCTION_NOISE,
)
def ratings(statement: str, **settings: float) -> Scene:
    people = stored.summaries("conjunction")["statements"][statement]
    labels = [*statement.split(" and "), statement]
    panels, misses = [], []
    for family, role in ((conjunction.PLANE, "quantum"), (conjunction.NOISE, "classical")):
        predicted = family.at({name: settings[name] for name in family.bounds})
        title = f"{family.name} ({family.parameter_count} parameters)"
        panels.append(Bars(title, observed=f"mean rating of {people['people']} people"))
        for label, value, rating in zip(labels, predicted, people["means"], strict=True):
            panels[-1].bar(label.capitalize(), value, role, observed=rating)
        misses.append(np.abs(predicted - people["means"]).max())
    caption = "The largest miss is {:.2f} for projections and {:.2f} for noise.".format(*misses)
    return Scene(*panels, caption=caption)


@explorer(
    "Can “both” beat both of its parts?",
    presets={"Linda": {}, "Close axes": {"feminist": 35, "teller": 55, "state": 10}},
    state=ARROW,
    feminist=FEMINIST,
    teller=TELLER,
)
def double_fallacy(state: float, feminist: float, teller: float) -> Scene:
    judged = conjunction.predict(feminist, teller, state)
    angles = np.linspace(ARROW.low, ARROW.high, 31)
    parts = np.cos(np.radians(angles - np.array([[feminist], [teller]]))) ** 2
    overlap = quantum.probability(quantum.ray(feminist), axis(teller))
    chart = Plot(
        x=(ARROW.low, ARROW.high),
        y=(0, 1.15),
        x_label="angle of Linda’s arrow",
        y_label="judged probability",
        x_unit="°",
        aspect=1,
        weight=1.2,
    )
    for part, angle, role, name in (
        (parts[0], feminist, "first", "feminist"),
        (parts[1], teller, "second", "teller"),
    ):
        chart.curve(angles, part, role).label((min(angle, ARROW.high), 1), name, role)
    chart.curve(angles, overlap * parts.max(axis=0), "quantum", dashed=True, width=3)
    chart.vertical(state, "state").point(state, judged.conjunction, "quantum", "both")
    (larger, likelier, role), (_, other, _) = sorted(
        [(judged.feminist, feminist, "first"), (judged.teller, teller, "second")], reverse=True
    )
    plane = lindas_plane(state, feminist, teller)
    plane.shadow(plane.shadow(state, likelier, role), other, "quantum", width=11)
    caption = (
        f"The likelier part gets {larger:.2f}. The second projection keeps {overlap:.0%} of that, "
        f"which leaves {judged.conjunction:.2f} for both. It can never keep more than 100%."
    )
    return Scene(plane, chart, caption=caption)


_IN_THE_PLANE = {"space": ["plane"]}
_REPLIES = {"reply": conjunction.PUBLISHED_REPLY, "repair": conjunction.REPAIRED_REPLY}


@explorer(
    "The Russian interpreter",
    presets={
        "Plane: right beliefs": {},
        "Plane: right choice": {"new_york": 85, "job": 55},
        "The published reply": {"space": "reply"},
        "A repair": {"space": "repair"},
    },
    space=Choice(
        "plane",
        "Model",
        options={"plane": "A plane", "reply": "3-D, as published", "repair": "3-D, repaired by us"},
    ),
    new_york=Angle(75, "New York axis", low=0, high=180, when=_IN_THE_PLANE),
    job=Angle(125, "Interpreter axis", low=0, high=180, when=_IN_THE_PLANE),
)
def interpreter(space: str, new_york: float, job: float) -> Scene:
    model = _REPLIES.get(space, (quantum.ray(0), axis(new_york), axis(job)))
    judged = conjunction.interpreter(*model)
    given, both = judged.interpreter_given_new_york, judged.with_interpreter
    # Each requirement is that the first number be the smaller.
    beliefs = {
        "She is probably not an interpreter": (judged.interpreter, 0.5),
        "…even if she lives in New York": (given, 0.5),
    }
    choices = {
        "“New York and interpreter” beats “New York and not”": (judged.with_not_interpreter, both),
        "…and beats “New York” alone": (judged.new_york, both),
    }
    said = [f"interpreter: {number(low, 3)}" for low, _ in beliefs.values()]
    said += [f"{high:.3f} against {low:.3f}" for low, high in choices.values()]
    pairs = (beliefs | choices).values()
    met = [low is not None and round(low, 3) < round(high, 3) for low, high in pairs]
    rows = [
        [label, values, "yes" if holds else ("NO", "quantum")]
        for label, values, holds in zip(beliefs | choices, said, met, strict=True)
    ]
    table = Table("", ["What people say", "The model", "Met?"], rows, weight=1.25)
    caption = f"This model meets {sum(met)} of the {len(met)} requirements. "
    caption += "It gets people’s beliefs {}, and their choice {}.".format(
        *("right" if all(pair) else "wrong" for pair in (met[:2], met[2:]))
    )
    if space != "plane":
        return Scene(table, caption=caption)
    plane = Plane(view="upper", weight=1.6).axis(new_york, "New York", drag="new_york")
    plane.axis(job, "interpreter", "second", opposite="not interpreter", drag="job")
    plane.state(0, "K.")
    return Scene(plane, table, caption=caption)
