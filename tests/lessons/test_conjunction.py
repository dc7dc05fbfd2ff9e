from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from matplotlib.path import Path
from pytest import approx

from qcog_widgets import quantum, stored
from qcog_widgets.explorers import conjunction as explorers
from qcog_widgets.models import conjunction, judgments
from qcog_widgets.models.conjunction import predict, probability_plus_noise
from qcog_widgets.models.judgments.people import interval_text, quantum_lead
from qcog_widgets.models.primer import axis
from qcog_widgets.proportions import share
from tools.recipes.conjunction import asked_again

WEATHER = stored.summaries("conjunction")


@pytest.mark.parametrize(
    ("angles", "expected"),
    [
        ((25, 80), (0.821394, 0.030154, 0.270230, 0.009920, 0.680930)),
        ((-25, 60), (0.821394, 0.250000, 0.006239, 0.001899, 0.994303)),
        ((45, 90), (0.5, 0, 0.25, 0, 0.5)),
        ((35.264390, 70.528779), (2 / 3, 1 / 9, 4 / 9, 0.074074, 0.407407)),
    ],
)
def test_reference_values(angles, expected):
    j = predict(*angles)
    found = j.feminist, j.teller, j.conjunction, j.teller_then_feminist, j.disjunction
    assert found == approx(expected, abs=1e-6)


@given(st.integers(2, 6), st.integers(0, 10_000))
def test_no_double_fallacy_and_none_above_a_third_in_any_dimension(size, seed):
    rng = np.random.default_rng(seed)

    def vectors(count):
        return rng.normal(size=(count, size)) + 1j * rng.normal(size=(count, size))

    events = [quantum.projector(*vectors(rng.integers(1, size))) for _ in range(2)]
    state = vectors(1)[0]
    judged = conjunction.judge(state, *events)
    low, high = sorted([judged.feminist, judged.teller])
    assert judged.conjunction <= min(high, low + 1 / 3) + 1e-12
    both_ways = [(event, quantum.complement(event)) for event in events]
    assert sum(conjunction.judge(state, *two).conjunction for two in product(*both_ways)) <= 1.5
    gap = judged.interference + judged.not_feminist_then_teller
    assume(abs(gap) > 1e-9)
    assert (judged.feminist_then_teller > judged.teller) == (gap < 0)


def test_compatible_questions_give_no_fallacy():
    judged = conjunction.judge([1, 9, 0.5, 3], np.diag([1, 1, 0, 0]), np.diag([1, 0, 1, 0]))
    assert not judged.conjunction_fallacy and not judged.disjunction_fallacy
    assert judged.interference == approx(0)


def test_the_map_shades_exactly_the_fallacies():
    regions = conjunction.conjunction_region(), conjunction.disjunction_region()
    for feminist, teller in product(np.arange(1.3, 90, 6), np.arange(2.9, 180, 7)):
        judged = predict(feminist, teller)
        if judged.feminist > judged.teller:
            shaded = [any(Path(o).contains_point((feminist, teller)) for o in r) for r in regions]
            assert shaded == [judged.conjunction_fallacy, judged.disjunction_fallacy]


def test_probability_plus_noise():
    assert probability_plus_noise(0.05, 0.045, 0.1, 0.1).fallacy_rate == approx(0.393473, abs=1e-6)
    noisy = probability_plus_noise(0.05, 0.045, 0.1, 0.15)
    assert (noisy.teller, noisy.both, noisy.fallacy_rate) == approx((0.14, 0.1815, 0.556327))
    with pytest.raises(ValueError, match="cannot exceed"):
        probability_plus_noise(0.05, 0.06, 0.1, 0.1)


@pytest.mark.parametrize("lasting", [0, 0.1])
def test_asking_again_removes_luck_and_keeps_belief(lasting):
    rng = np.random.default_rng(0)
    one, other, both = (
        pd.DataFrame(mean + rng.normal(0, 0.12, (3000, 3))) for mean in (0.2, 0.6, 0.2 + lasting)
    )
    single = asked_again(both, one, other)["single"]
    assert single["first"][0] > lasting + 0.05
    assert single["again"][0] == approx(lasting, abs=0.01)


def test_a_vote_that_only_just_clears_half_is_not_printed_as_half():
    for both, teller in product(range(25, 60), range(20, 40, 3)):
        caption = explorers.class_vote.scene(both=both, teller=teller).caption
        assert "from 50% to" not in caption or "includes half" in caption


def test_the_published_reply_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        conjunction.PUBLISHED_REPLY[0][0] = 1


def test_the_interpreter():
    reply = conjunction.interpreter(*conjunction.PUBLISHED_REPLY)
    assert (reply.new_york, reply.with_interpreter) == approx((0.019218, 0.009310), abs=1e-6)
    assert reply.with_not_interpreter == approx(0.003361, abs=1e-6)
    repair = conjunction.interpreter(*conjunction.REPAIRED_REPLY)
    assert tuple(vars(repair).values()) == approx((0.0064, 0.1, 0.4, 0.04, 0.0144))
    assert "meets 4 of the 4" in explorers.interpreter.scene("A repair").caption
    for preset, verdict in (("beliefs", "right, and their choice wrong"), ("choice", "wrong, and")):
        assert f"beliefs {verdict}" in explorers.interpreter.scene(f"Plane: right {preset}").caption
    assert "impossible" in explorers.interpreter.scene(new_york=90).describe()
    for new_york, job in product(range(1, 180, 7), range(2, 180, 7)):
        plane = conjunction.interpreter([1, 0], axis(new_york), axis(job))
        if max(plane.interpreter, plane.interpreter_given_new_york) < 0.499:
            assert plane.with_interpreter < plane.with_not_interpreter


def test_the_crowd_is_drawn_as_counted():
    for overlap in (0, 40, 100):
        scene = explorers.hundred_lindas.scene(feminists=70, tellers=60, overlap=overlap)
        assert f"{30 + 30 * overlap // 100} filled dots in boxes" in scene.describe()


def test_numbers_in_the_prose(prose):
    linda, near, far = predict(), predict(25, 60), predict(25, 120)
    moved = predict(state=50)
    small, large = share(7, 10), share(70, 100)
    text = prose("02_conjunction_fallacy")
    for phrase in [
        f"squared length of only {linda.teller:.2f}",
        f"which keeps {linda.feminist:.2f}",
        f"keeps {linda.conjunction / linda.feminist:.2f} of what is left",
        f"That makes {linda.conjunction:.2f}",
        f"Teller then feminist comes to {linda.teller_then_feminist:.2f}",
        f"give {linda.disjunction:.2f} for the disjunction",
        f"kind {linda.not_feminist_then_teller:.2f}, which make {linda.unpacked_teller:.2f}",
        f"The difference, −{-linda.interference:.2f}",
        f"“Equal noise” gives {probability_plus_noise(0.05, 0.045, 0.1, 0.1).fallacy_rate:.0%}",
        f"teller gets {moved.teller:.2f} and the two steps get {moved.conjunction:.2f}",
        f"falls from {near.conjunction:.2f} to {far.conjunction:.2f}",
        f"from {small.low:.0%} to {small.high:.0%}",
        f"gives {large.low:.0%} to {large.high:.0%}",
    ]:
        assert phrase in text


def test_the_prose_on_real_judgments(prose):
    text, again = prose("02_conjunction_fallacy"), WEATHER["asked_again"]
    single, double, third = ({k: v[0] for k, v in again[name].items()} for name in again)
    icy = WEATHER["statements"]["icy and frosty"]
    for phrase in [
        f"asked {WEATHER['people']} people",
        f"{WEATHER['conjunctions']:,} conjunction ratings, {single['share']:.0%} are fallacies",
        f"{double['share']:.0%} are double fallacies and {third['share']:.0%} break",
        f"differ by {WEATHER['wobble']:.2f}",
        f"shrink from {single['first']:.2f} to {single['again']:.2f}, but they last",
        f"shrink from {third['first']:.2f} to {third['again']:.2f}, well inside",
        f"fall to {interval_text(again['double']['again'])}",
        f"among the {len(WEATHER['statements'])} statements there is one",
        "“icy” at {:.2f}, “frosty” at {:.2f}, and “icy and frosty” at {:.2f}".format(*icy["means"]),
        f"likelier part by {interval_text(icy['double'])}",
        f"add up to {interval_text(WEATHER['sum_of_four'])}",
    ]:
        assert phrase in text
    assert conjunction.reliable("double") == ["icy and frosty"]
    verdicts = {"single": "still more than", "double": "at the edge of", "third": "inside"}
    for violation, verdict in verdicts.items():
        assert verdict in explorers.asked_again.scene(violation=violation).caption
    assert interval_text(WEATHER["sum_of_four"]) in conjunction.claims()[0].evidence


def test_the_prose_on_which_model_suits_whom(prose):
    text, scores = prose("02_conjunction_fallacy"), stored.summaries("judgments")
    quantum_form, twin, bayesian = map(np.array, scores["election"].values())
    projections, _, sampler = map(np.array, scores["weather"].values())
    # BIC charged ln 78 for the one extra parameter; a likelihood-ratio test charges 3.84.
    significant = twin - quantum_form + np.log(78) > 3.84
    suits = share(judgments.suited("election")["Quantum sequential sampler"].sum(), len(twin))
    for phrase in [
        f"sampler for {(quantum_form < bayesian).sum()} of the {len(twin)}",
        f"twin does so for {(twin < bayesian).sum()},",
        f"differ by {quantum_lead():.1f} a person",
        f"more than luck for {significant.sum()} people",
        f"three for {suits.value:.0%} ({suits.low:.0%} to {suits.high:.0%})",
        f"for {(projections - sampler > 2).sum()} people, and loses for "
        f"{(sampler - projections > 2).sum()}.",
    ]:
        assert phrase in text
    assert f"{quantum_lead():.1f}" in judgments.claims()[0].evidence
    assert quantum_lead().low < 0 < quantum_lead().high


def test_exercise_2(prose):
    text, closest = (
        prose("02_conjunction_fallacy"),
        explorers.ratings.presets["Closest fit of each"],
    )
    caption = explorers.ratings.scene("Closest fit of each").caption
    assert (
        "0.05 for projections and 0.00 for noise" in caption
        and "within about 0.05 of three" in text
    )
    assert f"misread {closest['conjunction_noise']:.0%} of" in text
    beliefs = {"true_teller": 0.21, "true_feminist": 0.23, "conjunction_noise": 0.31}
    assert "0.00 for noise" in explorers.ratings.scene("The double fallacy", **beliefs).caption


def test_exercises_can_be_solved_with_the_sliders():
    for state in range(26, 91):
        assert "the fallacy" not in explorers.linda.scene(state=state).caption
        assert predict(state=state).feminist_then_teller < predict(state=state).teller
        assert predict(state=state).conjunction_fallacy == (state > 80)
    assert "No fallacy" in explorers.fallacy_map.scene(teller=120).caption
    assert predict(25, 120).teller == approx(predict(25, 60).teller)
    assert "84%" in explorers.noise.scene(conjunction_noise=0.27).caption
    assert "85%" in explorers.noise.scene(conjunction_noise=0.28).caption
