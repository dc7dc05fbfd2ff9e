"""Lesson 4: its pictures, the numbers in its prose, and its exercises."""

import os
import re
from collections import Counter
from itertools import product

import numpy as np
import pytest

from qcog_widgets import datasets, fitting
from qcog_widgets.claim import Finding
from qcog_widgets.data.causal import COMMON_CAUSE, COMMON_EFFECT, EXPERIMENTS, ORDER_STUDY_PEOPLE
from qcog_widgets.explorers import causal as explorers
from qcog_widgets.models import causal
from qcog_widgets.models import causal_accounts as accounts
from qcog_widgets.models.bayes_net import BayesNet, noisy_or
from qcog_widgets.models.causal import people
from qcog_widgets.proportions import share
from qcog_widgets.scene import number

DINNER, ACHE, STRESS = {"dinner": True}, {"ache": True}, {"stress": True}


@pytest.fixture
def says(prose):
    text = prose("04_markov_violation")

    def check(*phrases):
        assert [phrase for phrase in phrases if phrase not in text] == []

    return check


def span(estimate, digits=0, sign=1):
    low, high = sorted([sign * estimate.low, sign * estimate.high])
    return f"{number(low, digits)} to {number(high, digits)})"


def within(study, plus, other, sign=-1):
    """A difference or sum of two ratings, which the same people gave."""
    weights = 100 * (np.eye(11)[plus] + sign * np.eye(11)[other])
    error = (weights @ study.covariance @ weights) ** 0.5
    return Finding.from_error(weights @ study.means, error, study.people)


def winners(models=causal.MODELS, score="aic", best=np.argmin):
    scores = [[people.summary(net, name)[score] for name in models] for net in EXPERIMENTS]
    return Counter(models[index] for index in best(np.hstack(scores), axis=0))


def test_the_ratings_quoted(says):
    cause = {"Markov": within(COMMON_CAUSE, 2, 4)}
    places = {"Markov": (0, 1), "rival present": (2, 3), "rival absent": (4, 3)}
    places |= {"discounting": (4, 2), "sum": (2, 4, 1)}
    effect = {name: within(COMMON_EFFECT, *pair) for name, pair in places.items()}
    means = [each.mean for each in COMMON_EFFECT.ratings]
    unmoved = effect["rival present"]
    assert abs(unmoved.value) < 0.5 < effect["rival absent"].low
    says(
        f"one effect {cause['Markov'].value:.0f} points higher",
        f"(95% interval {span(cause['Markov'])}",
        f"{effect['Markov'].value:.0f} points more likely ({span(effect['Markov'])}",
        f"got {means[2]:.1f} when its rival was present and {means[4]:.1f} when",
        f"about {effect['discounting'].value:.0f} ({span(effect['discounting'])}",
        f"give or take {unmoved.high - unmoved.value:.0f} points",
        f"add up to {effect['sum'].value:.0f} ({span(effect['sum'])}",
        f"Markov violation of {effect['Markov'].value / 100:.2f}",
        f"gave {ORDER_STUDY_PEOPLE} people",
    )
    assert "other effect absent 69.5 (64.5 to 74.6)" in explorers.people().describe()


def test_the_stomach_ache_numbers(says):
    net, stress_first = causal.stomach_ache(), causal.two_orders(30).stress_first
    extremes = [causal.blame_dinner(a, b).probability for a in range(0, 181, 30) for b in (0, 180)]
    alone, neither = causal.ACHE[0][1], causal.ACHE[1][1]
    power = (alone - neither) / (1 - neither)
    assert noisy_or({"dinner": power}, neither).chances[0] == pytest.approx(alone)
    says(
        f"× 0.8 = {net.joint.table[0, 0, 0]:.3f}",
        f"{net.probability(DINNER | ACHE):.3f} / {net.probability(ACHE):.2f}",
        f"= {net.probability(DINNER, ACHE):.3f}",
        f"falls to {net.probability(DINNER, ACHE | STRESS):.3f}",
        f"0.6 / 0.9 = {power:.2f}",
        f"leaves it at {net.intervene(ACHE).probability(DINNER):.2f}",
        f"**predictive**, and gives {net.probability(ACHE, DINNER):.2f}",
        f"**diagnostic**, and gives {net.probability(DINNER, ACHE):.2f}",
        f"anything from {min(extremes):.2f} to {max(extremes):.2f}",
        f"and {stress_first.probability(ACHE, DINNER | STRESS):.2f} if you think of stress first",
    )


def ladder_bars(*preset, **values):
    return re.findall(r"\d\.\d\d", explorers.ladder.scene(*preset, **values).describe())


def test_each_rung_shows_the_effects_that_the_lesson_gives_it(says):
    shown = [explorers.ladder.scene(preset).caption for preset in explorers.ladder.presets]
    three = "order effect, Markov violation, anti-discounting"
    assert shown[0].endswith(f"{three}, reciprocity, memorylessness.")
    assert shown[1].endswith(f"{three}.") and shown[2].endswith(f"{three}.")
    assert shown[3].endswith("none of the effects.")
    bars = ladder_bars()
    plane = re.findall(r"\d\.\d\d", explorers.in_the_plane.scene().caption)
    says(
        f"these are {plane[0]} and {plane[1]}",
        f"gets {bars[0]} if the stress comes last, and {bars[1]} if",
        f"Dinner gets {bars[2]} given stress, and {bars[3]} without",
        f"raises dinner from {bars[5]} to {bars[4]}",
    )


def test_the_contest_is_reported_as_it_came_out(says):
    def quantum(counts):
        return sum(counts[name] for name in causal.QUANTUM)

    def lead(rival, rung="2-D, noisy"):
        return [Finding.mean(people.leads(net, rung, rival)) for net in EXPERIMENTS]

    rungs, found = (
        winners([*causal.QUANTUM, "Plain net"]),
        share(quantum(winners()), 96),
    )
    assert sum(rungs.values()) == 96
    assert max(causal.QUANTUM, key=rungs.get) == "2-D, noisy"
    assert all(each.high < 0 for rung in causal.QUANTUM for each in lead("Associative", rung))
    for net, rung in product(EXPERIMENTS, ["2-D", "4-D"]):
        assert (people.leads(net, rung, "Plain net") < 0).mean() > 0.5
    plane = people.summary("common cause", "2-D, noisy")["predicted"]
    assert plane[2] > plane[4] + 0.1
    net, behind, best = lead("Plain net"), lead("Associative"), round(96 * found.value)
    assert all(each.low < 0 < each.high for each in net)
    says(
        f"beats the plain net for {quantum(rungs)} of the 96",
        f"{net[0].value:.1f} for the common cause (95% interval {span(net[0], 1)}",
        f"{number(net[1].value, 1)} for the common effect ({span(net[1], 1)}",
        f"by {-behind[0].value:.1f} a person on the common cause ({span(behind[0], 1, -1)}",
        f"by {-behind[1].value:.1f} on the common effect ({span(behind[1], 1, -1)}",
        f"best for {best} people, or {found.value:.0%} ({found.low:.0%} to {found.high:.0%})",
        f"still won for {people.simulated_quantum_share('classical'):.0%}",
        f"it won for {people.simulated_quantum_share('quantum'):.0%}",
        f"raises the {best} to {quantum(winners(score='held_out', best=np.argmax))}",
    )
    assert f"fits {best} of 96" in people.claims()[1].evidence
    assert explorers.each_person.scene().caption.startswith("Neither is ahead")
    assert explorers.each_person.scene("Against association").caption.startswith("Associative is")


@pytest.mark.skipif(not os.environ.get("QCOG_DATA"), reason="QCOG_DATA names no public data")
@pytest.mark.parametrize("model", ["2-D", "Associative"])
def test_the_stored_people_are_those_that_the_design_fits(model):
    trials = datasets.causal_ratings().query("net == 'common effect'")
    fits = fitting.read_experiment(causal.DESIGNS[2], trials).fit(model)[model]
    stored = people.summary("common effect", model)["aic"]
    assert [fit.aic for fit in fits] == pytest.approx(stored, abs=0.1)


def test_the_umbrella_wins_only_if_the_ratings_are_independent(says):
    apart, together = (accounts.ranking("common cause", each) for each in (False, True))
    assert apart[0].name == together[3].name == "Quantum + order"
    says(f"AIC of {apart[0].aic:.1f} against {apart[1].aic:.1f}", "it comes fourth")
    for preset in list(explorers.ratings.presets)[2:]:
        assert "has the best AIC" in explorers.ratings.scene(preset).caption


def test_the_umbrella_starts_at_right_angles():
    assert "90° apart, so none" in explorers.umbrella.scene("Open: compatible").caption
    assert "dinner 0.15" in explorers.umbrella.scene().describe()


def test_exercises_1_and_2(says):
    def dinner(**values):
        return explorers.stomach_ache.scene(ache="yes", **values).caption.split("= ")[1][:4]

    together = dinner(dinner_only=0.1), dinner(dinner_only=0.1, stress="yes")
    assert together[0] < together[1]
    says(
        f"More suspect: {dinner(stress='no')} against {dinner()}",
        f"gets {together[0]} given the ache, and {together[1]} given",
    )


def test_exercise_3(says):
    scene = explorers.in_the_plane.scene(angle=45)
    assert "no Markov violation" in scene.caption
    assert "Before any news 0.82; Given stress 0.50" in scene.describe()
    says("dinner had 0.82 before")


def test_exercise_4(says):
    bars = ladder_bars("4: causes incompatible", stress=85)
    says(f"lowers it, from {bars[5]} to {bars[4]}")


def test_no_angle_of_the_umbrella_gives_both_findings(says):
    captions = [explorers.three_nets.scene(incompatibility=angle).caption for angle in range(14)]
    assert [n for n, text in enumerate(captions) if "adds 0.08: a Markov" in text] == [13]
    assert [n for n, text in enumerate(captions) if "no discounting" in text] == [6]
    assert "takes away 0.01: a reversed Markov" in captions[6]
    says("vanishes at 6°", "0.08 comes only at 13°")


def test_exercise_5(says):
    sleep = noisy_or({"stress": 0.7}, leak=0.1)
    net = BayesNet({**causal.stomach_ache().tables, "sleep": sleep})
    says(f"from 0.345 to {net.probability(DINNER, ACHE | {'sleep': True}):.3f}")


def test_clicking_a_node_steps_through_yes_no_and_unknown():
    values, seen = {}, []
    for _ in range(3):
        handles = explorers.stomach_ache.scene(**values).frame()["handles"]
        values = next(each["sets"] for each in handles if each["name"].startswith("ache"))
        seen.append(values["ache"])
    assert seen == ["yes", "no", "unknown"]


def test_impossible_evidence_is_called_impossible():
    for scene in (
        explorers.stomach_ache.scene(dinner="yes", dinner_rate=0),
        explorers.two_orders.scene(first="stress", stress="no", stress_rate=1),
        explorers.hidden_variable.scene(hidden=0, w="yes"),
    ):
        assert "is impossible" in scene.caption


@pytest.mark.parametrize("kind", ["disabler", "mediator", "cause"])
def test_revealing_the_hidden_variable_closes_the_gap(kind):
    assert "likelier by" in explorers.hidden_variable.scene(kind=kind).caption
    assert "equally likely" in explorers.hidden_variable.scene(kind=kind, w="no").caption


def test_the_chapters_rule_ignores_the_phases():
    for unusual, ordinary in ((0, 0), (180, 37)):
        said = explorers.phases.scene(unusual=unusual, ordinary=ordinary).describe()
        assert f"Square, then add {0.076 / 0.22:.2f}" in said and "Square, then add 0.22" in said


@pytest.mark.parametrize("angle", [0, 20, 45, 70, 90])
def test_in_the_plane_the_two_conditionals_are_a_squared_cosine_and_sine(angle):
    given = np.cos(np.radians(angle)) ** 2
    said = f"{given:.2f} with stress, and {1 - given:.2f} without"
    assert said in explorers.in_the_plane.scene(angle=angle).caption
