import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.linalg import block_diag

from qcog_widgets import quantum
from qcog_widgets.data import question_order as data
from qcog_widgets.explorers import question_order as explorers
from qcog_widgets.models import own_data, polling, question_order, repeated_questions
from qcog_widgets.models.question_order import order_effects, qq_test, reciprocity_test, yes_rates
from qcog_widgets.scene import number
from qcog_widgets.scoring import score_counts

angles = st.floats(-180, 180)
chances = st.floats(0, 1)
TABLE = [[1, 2], [3, 4]]


def axis(angle):
    return quantum.projector(quantum.ray(angle))


def both_orders(state, a, b):
    return np.array([quantum.answer_table(state, a, b), quantum.answer_table(state, b, a).T])


def q_of(tables):
    return np.trace(tables[1]) - np.trace(tables[0])


@pytest.mark.parametrize(
    ("poll", "q", "z"),
    [
        (data.CLINTON_GORE, -0.0031, -0.109),
        (data.GINGRICH_DOLE, -0.0031, -0.090),
        (data.RACIAL_HOSTILITY, -0.0189, -0.742),
        (data.ROSE_JACKSON, 0.1514, 5.303),
        (data.LABORATORY_HOSTILITY, 0.0757, 1.216),
        (data.AFFIRMATIVE_ACTION, 0.0430, 0.831),
    ],
)
def test_the_published_qq_tests(poll, q, z):
    result = qq_test(*poll.counts)
    assert result.q == pytest.approx(q, abs=5e-5)
    assert result.z == pytest.approx(z, abs=5e-4)
    assert result.p_value == pytest.approx(2 * stats.norm.sf(abs(result.z)))
    assert (result.low < 0 < result.high) == (poll is not data.ROSE_JACKSON)


def test_the_tables_are_not_transposed():
    # q cannot tell a table from its transpose; the margins can.
    expected = [0.534676, 0.587963, 0.761574, 0.666667]
    assert yes_rates(data.CLINTON_GORE.counts) == pytest.approx(expected, abs=1e-6)
    as_printed = [
        (243, 86, 11, 92),
        (130, 129, 24, 94),
        (195, 29, 67, 195),
        (192, 31, 57, 182),
        (35, 7, 23, 43),
        (60, 14, 3, 29),
    ]
    assert [tuple(np.transpose(poll.b_first).ravel()) for poll in data.POLLS] == as_printed


def test_order_effects_are_second_minus_first():
    effects = order_effects(*data.CLINTON_GORE.counts)
    assert effects.a.asked_first.value == pytest.approx(239 / 447)
    assert effects.a.difference.value == pytest.approx(254 / 432 - 239 / 447)
    assert effects.b.difference.value == pytest.approx(298 / 447 - 329 / 432)
    assert (effects.g_squared, effects.p_value) == pytest.approx((10.163132, 0.017229), abs=1e-6)


def test_reciprocity_fails_for_clinton_and_gore():
    result = reciprocity_test(*data.CLINTON_GORE.counts)
    rates = [
        side.value for pair in (result.yes, result.no) for side in (pair.a_first, pair.b_first)
    ]
    assert rates == pytest.approx([0.916318, 0.738602, 0.620192, 0.893204], abs=1e-6)
    assert result.yes.difference.z == pytest.approx(5.366907)
    four = question_order.equal_repeats_test(*data.CLINTON_GORE.counts)
    assert four.g_squared == pytest.approx(71.150795)


@pytest.mark.parametrize(
    "counts", [([[0, 6], [0, 2]], [[4, 4], [1, 8]]), *(poll.counts for poll in data.POLLS)]
)
def test_one_name_means_one_test(counts):
    together = own_data.order_tests(*counts)
    assert qq_test(*counts).p_value == together.qq.p_value
    assert reciprocity_test(*counts).p_value == together.reciprocity_p
    assert order_effects(*counts).a.difference == together.a


def test_sparse_tables_get_the_exact_conditional_p():
    # Of the 20 ways to deal these six people into two orders, 2 keep like with like.
    effects = order_effects([[3, 0], [0, 0]], [[0, 0], [0, 3]])
    assert effects.p_value == pytest.approx(2 / 20, abs=0.007)
    assert qq_test([[0, 6], [0, 2]], [[4, 4], [1, 8]]).p_value == pytest.approx(0.081, abs=5e-4)


def test_unanimous_groups_give_no_nan():
    everybody = [[9, 0], [0, 0]]
    assert qq_test(everybody, everybody).p_value == 1
    assert order_effects(everybody, everybody).p_value == 1
    assert reciprocity_test(everybody, everybody).no is None


@given(angles, angles, angles)
def test_the_plane_is_borns_rule(state, b_axis, phase):
    expected = both_orders(quantum.ray(state, phase), axis(0), axis(b_axis))
    assert question_order.plane(state, b_axis, phase) == pytest.approx(expected, abs=1e-12)


@given(chances, angles, angles, angles, st.sampled_from(list(question_order.AXES)))
def test_three_dimensions_are_borns_rule(weight, state, b_axis, phase, third):
    psi = np.append(weight**0.5 * quantum.ray(state, phase), (1 - weight) ** 0.5)
    a, b = (
        block_diag(axis(angle), float(answer == "yes"))
        for angle, answer in zip((0, b_axis), third.split("-"), strict=True)
    )
    tables = question_order.three_dimensions(weight, state, b_axis, phase, axis=third)
    assert tables == pytest.approx(both_orders(psi, a, b), abs=1e-12)


@given(chances, angles, angles, angles, angles)
def test_four_dimensions_are_borns_rule(weight, state, b_axis, other_state, other_axis):
    psi, a, b = two_planes(weight, state, b_axis, other_state, other_axis)
    tables = question_order.four_dimensions(weight, state, b_axis, other_state, other_axis)
    assert tables == pytest.approx(both_orders(psi, a, b), abs=1e-12)
    one, other = np.sin(2 * np.radians([b_axis, other_axis])) ** 2 / 2
    changed = weight * one + (1 - weight) * other
    assert repeated_questions.changed_answer(psi, a, b) == pytest.approx(changed, abs=1e-12)


def two_planes(weight, state, b_axis, other_state, other_b_axis):
    psi = np.append(
        weight**0.5 * quantum.ray(state), (1 - weight) ** 0.5 * quantum.ray(other_state)
    )
    return psi, block_diag(axis(0), axis(0)), block_diag(axis(b_axis), axis(other_b_axis))


@given(st.integers(0, 10**6), st.integers(2, 7))
def test_qq_holds_for_any_projectors(seed, size):
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(3, size, size)) + 1j * rng.normal(size=(3, size, size))
    a, b = (quantum.projector(*group[: rng.integers(1, size)]) for group in vectors[:2])
    assert q_of(both_orders(vectors[2, 0], a, b)) == pytest.approx(0, abs=1e-12)


@given(st.sampled_from(question_order.FAMILIES), st.lists(chances, min_size=5, max_size=5))
def test_every_family_predicts_probabilities_that_obey_qq(family, places):
    spans = zip(family.bounds.items(), places, strict=False)
    tables = family.predict(**{name: low + at * (high - low) for (name, (low, high)), at in spans})
    assert tables.min() >= 0
    assert tables.sum(axis=(1, 2)) == pytest.approx([1, 1])
    assert q_of(tables) == pytest.approx(0, abs=1e-12)


@given(angles, angles)
def test_an_even_first_answer_forces_an_even_second_one_in_the_plane(b_axis, phase):
    assert yes_rates(question_order.plane(45, b_axis, phase))[[0, 3]] == pytest.approx([0.5, 0.5])


def test_the_reference_fits():
    expected = [10.163132, 2.939432, 116.708678, 71.150795, 24.53173, 0.484475, 0.011876]
    assert [fit.g_squared for fit in polling.FITS.values()] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("number", "moments", "statistic"),
    [
        (1, (0.2105, -0.11, 0.5359, 0.0482, -0.1491, 0.4781), 0.983),
        (60, (-0.6582, 0.0408, -0.1276, -0.596, 0.101, -0.3131), 7.1309),
        (63, (0.26, -0.068, 0.4822, 0.1906, -0.065, 0.5291), 1.3466),
        (69, (-0.1678, 0.1198, 0.6427, 0.0782, -0.0782, 0.6049), 0.5515),
    ],
)
def test_the_72_polls_give_the_published_moments(number, moments, statistic):
    counts = data.SEVENTY_TWO_POLLS[number - 1].counts
    scores = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
    found = question_order.shares(counts).reshape(2, 4) @ scores.T
    assert found.ravel() == pytest.approx(moments, abs=1e-4)
    assert qq_test(*counts).z ** 2 == pytest.approx(statistic, rel=0.01)


def order_effect_apart_from_q(counts):
    """G² within the like answers and within the unlike ones. Selecting on it does not bias q."""
    cells = np.reshape(counts, (2, 4))
    return sum(
        stats.chi2_contingency(cells[:, pair], False, "log-likelihood").statistic
        for pair in ([0, 3], [1, 2])
    )


def test_the_72_polls_in_the_lesson(prose):
    qq, effects = polling.qq_across_polls(), polling.order_effects_across_polls()
    people = np.sum([poll.counts for poll in data.SEVENTY_TWO_POLLS])
    assert (qq.rejected, qq.degrees_of_freedom) == (3, 72)
    assert effects.p_value < 0.001
    moved = [
        qq_test(*poll.counts).z ** 2
        for poll in data.SEVENTY_TWO_POLLS
        if order_effect_apart_from_q(poll.counts) > stats.chi2.isf(0.05, 2)
    ]
    text = prose("03_order_effects")
    for phrase in [
        f"{people:,} people",
        f"Order matters in {effects.rejected} of them",
        f"p = {stats.chi2.sf(sum(moved), len(moved)):.2f} for the {len(moved)} in which",
        f"rejected in only {qq.rejected}",
        f"(p = {qq.p_value:.2f} for all 72",
    ]:
        assert phrase in text
    scene = explorers.all_polls.scene("The largest order effect")
    assert "effect is 0.227, and q = 0.076" in scene.caption


@pytest.mark.parametrize(
    ("poll", "measure", "people"),
    [(data.CLINTON_GORE, "order effect", 2001), (data.ROSE_JACKSON, "q", 300)],
)
def test_simulated_polls_reject_as_often_as_the_power_says(poll, measure, people):
    run = polling.simulate_polls(poll.counts, people, measure=measure, polls=4000)
    assert np.mean([found.p_value < 0.05 for found in run.results]) == pytest.approx(
        run.power, abs=0.025
    )
    assert np.mean([found.low < run.truth < found.high for found in run.results]) == pytest.approx(
        0.95, abs=0.015
    )
    assert polling.power_curve(poll.counts, [people], measure=measure) == pytest.approx(
        [run.power], abs=1e-3
    )


def test_simulated_polls_measure_what_the_tests_do():
    counts = data.ROSE_JACKSON.counts
    truths = [polling.simulate_polls(counts, 30, measure=m).truth for m in ("q", "order effect")]
    assert truths == pytest.approx([qq_test(*counts).q, order_effects(*counts).a.difference.value])


@given(angles)
def test_a_run_of_questions_is_borns_rule(step):
    run = repeated_questions.run_of_questions(step, 4)
    table = quantum.answer_table([1, 0], *(axis(step * count) for count in (1, 2, 3, 4)))
    assert run.all_yes[-1] == pytest.approx(table[0, 0, 0, 0], abs=1e-12)
    assert run.yes[-1] == pytest.approx(table[..., 0].sum(), abs=1e-12)
    assert run.all_yes[-1] == pytest.approx(run.yes_after_all_yes.prod())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: qq_test([1, 2, 3, 4], TABLE), "a_first must be a 2×2"),
        (lambda: qq_test(TABLE, [[1, 2], [3]]), "b_first is not a regular array"),
        (lambda: qq_test(TABLE, [[1, -2], [3, 4]]), "negative"),
        (lambda: qq_test(TABLE, [[1, math.nan], [3, 4]]), "NaN"),
        (lambda: order_effects([[0.1, 0.2], [0.3, 0.4]], TABLE), "not proportions"),
        (lambda: reciprocity_test(TABLE, [[0, 0], [0, 0]]), "at least one person"),
        (lambda: yes_rates(TABLE), "two 2×2 tables"),
        (lambda: yes_rates([TABLE, [[0, 0], [0, 0]]]), "not all zero"),
        (lambda: question_order.plane(math.inf, 0), "finite"),
        (lambda: question_order.three_dimensions(1.2, 0, 0), "weight"),
        (lambda: question_order.three_dimensions(1, 0, 0, axis="maybe"), "third axis"),
        (lambda: question_order.classical_repeat(0.5, 0.5, 0.5, -1), "repeat"),
        (lambda: polling.simulate_polls([TABLE] * 2, 1, measure="q"), "people"),
        (lambda: polling.simulate_polls([TABLE] * 2, 9, measure="z"), "measure"),
        (lambda: polling.simulate_polls([TABLE] * 2, 9, measure="q", polls=10**9), "polls"),
        (lambda: repeated_questions.run_of_questions(10, 10**9), "questions"),
        (lambda: repeated_questions.run_of_questions(math.nan, 2), "step"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@given(angles, angles, angles)
def test_an_interruption_turns_the_state_between_the_answers(state, b_axis, turn):
    rotation = np.array([quantum.ray(turn), quantum.ray(turn + 90)]).T
    a, b = ([axis(angle), axis(angle + 90)] for angle in (0, b_axis))

    def path(first, second):
        return ((second @ rotation @ first @ quantum.ray(state)) ** 2).sum()

    expected = [[[path(x, y) for y in b] for x in a], [[path(y, x) for y in b] for x in a]]
    tables = question_order.interrupted(state, b_axis, turn)
    assert tables == pytest.approx(np.array(expected), abs=1e-12)


def test_the_data_in_the_lesson(prose):
    text = prose("03_order_effects")
    counts = np.array(data.CLINTON_GORE.counts)
    effects, hostility = order_effects(*counts), order_effects(*data.RACIAL_HOSTILITY.counts)
    gallup, lab = qq_test(*counts), qq_test(*data.LABORATORY_HOSTILITY.counts)
    for phrase in [
        "| Clinton | {:.0%} | {:.0%} | | Gore | {:.0%} | {:.0%} |".format(
            *data.CLINTON_GORE_WHOLE_POLL
        ),
        *("first | {} | {} | {} | {} | {} |".format(*table.flat, table.sum()) for table in counts),
        f"the {counts.sum()} people",
        f"For Gore, p = {effects.b.difference.p_value:.3f}",
        f"For Clinton, p = {effects.a.difference.p_value:.2f}",
        f"They do not (p = {effects.p_value:.3f})",
        f"about {100 * hostility.a.difference.value:.0f} and "
        f"{100 * hostility.b.difference.value:.0f} points",
        f"q is only {number(qq_test(*data.RACIAL_HOSTILITY.counts).q, 3)}",
        f"with q = {qq_test(*data.ROSE_JACKSON.counts).q:.3f}",
        f"between {number(gallup.low)} and {number(gallup.high)}",
        f"from {number(lab.low)} to {number(lab.high)}",
        f"tests {np.sum(data.LABORATORY_HOSTILITY.counts)}, finds p = {lab.p_value:.2f}",
        f"(p = {order_effects([[60, 25], [15, 50]], [[70, 30], [10, 40]]).p_value:.2f})",
    ]:
        assert phrase in text


def test_the_models_in_the_lesson(prose):
    text = prose("03_order_effects")
    start = explorers.two_orders.defaults
    one, other = question_order.plane(start["state"], start["gore"])
    run = repeated_questions.run_of_questions(*explorers.shrinking_arrow.defaults.values())
    lifted = polling.fit_to_rates(question_order.REAL_3D)
    # The tables do not settle the 4-D model: these parameters fit them exactly as well.
    twin = dict(
        zip(question_order.REAL_4D.bounds, (0.21781, 64.433, 83.568, 37.413, 5.771), strict=True)
    )
    twins = [
        polling.FITS["Real 4-D"],
        score_counts(question_order.REAL_4D, twin, data.CLINTON_GORE.counts),
    ]
    assert twins[0].g_squared == pytest.approx(twins[1].g_squared, abs=1e-4)
    changed = [repeated_questions.changed_answer(*two_planes(**fit.parameters)) for fit in twins]
    repeat, four, lab_repeat, lab_four = (
        polling.best_fit(family, poll).g_squared
        for poll in (data.RACIAL_HOSTILITY, data.LABORATORY_HOSTILITY)
        for family in (question_order.CLASSICAL_REPEAT, question_order.REAL_4D)
    )
    for phrase in [
        f"{one[0, 0]:.2f} with Clinton first and {other[0, 0]:.2f} with Gore first",
        f"{other[0, 0]:.2f} + {other[0, 1]:.2f} = {other[0].sum():.2f}",
        f"{one[0, 0]:.2f} + {one[1, 0]:.2f} = {one[:, 0].sum():.2f}",
        f"he gets only {one[0].sum():.2f}",
        f"puts {1 - lifted['weight']:.0%} of the squared length",
        f"G² is {polling.FITS['Real plane'].g_squared:.2f} for the real plane, "
        f"against {polling.FITS['No order effect'].g_squared:.2f}",
        f"rejected (G² = {repeat:.1f} and {lab_repeat:.1f})",
        f"4-D model is not ({four:.1f} and {lab_four:.1f})",
        f"above has {changed[0]:.0%} of people",
        f"exactly as good, has {changed[1]:.0%}",
        f"which is {run.all_yes[-1]:.2f} after ten",
        f"stays at {run.yes_after_all_yes[-1]:.2f}",
    ]:
        assert phrase in text


@pytest.mark.parametrize(
    ("population", "people", "power", "said"),
    [
        ("gallup", 60, "8%", "About 8%"),
        ("gallup", 800, "51%", "about 800 people"),
        ("gallup", 1600, "80%", "about 1,600 people"),
        ("none", 900, "5%", "one poll in twenty"),
        ("lab", 224, "23%", "Only 23%"),
        ("lab", 1200, "81%", "About 1,200 people"),
    ],
)
def test_the_power_in_the_lesson(prose, population, people, power, said):
    scene = explorers.simulated_polls.scene(population=population, people=people)
    assert f"about {power} would" in scene.caption
    assert said in prose("03_order_effects")


def test_the_exercises_solutions(prose):
    text = prose("03_order_effects")
    for gore in (0, 90):
        rates = re.findall(r"\d\.\d\d", explorers.two_orders.scene(gore=gore).caption)
        assert rates[::2] == rates[1::2]
    assert "lift of 19°, an opinion of 42° and a wall at 5°" in text
    assert "within 0.01" in explorers.third_dimension.scene(lift=19, state=42, gore=5).caption
    assert "axis at 31° and the turn at −5°" in text
    settings = explorers.interruption.settings(jackson=31, turn=-5)
    assert question_order.disagreement(
        question_order.interrupted(0, *settings.values())
    ) == pytest.approx(question_order.disagreement(data.ROSE_JACKSON.counts), abs=0.01)
