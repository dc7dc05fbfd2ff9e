import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from scipy.stats import binom

from qcog_widgets import survey
from qcog_widgets.data.question_order import POLLS
from qcog_widgets.explorers import your_data
from qcog_widgets.models import own_data, question_order
from qcog_widgets.proportions import contrast
from qcog_widgets.scene.lettering import number


def typed_tests(preset=None, **changes):
    counts = list(your_data.order_counts.settings(preset, **changes).values())
    return own_data.order_tests(*np.reshape(counts, (2, 2, 2)))


@pytest.mark.parametrize("poll", POLLS, ids=lambda poll: poll.name)
def test_large_samples_agree_with_the_order_lesson(poll):
    tests, qq = own_data.order_tests(*poll.counts), question_order.qq_test(*poll.counts)
    assert (tests.qq.value, tests.qq.z, tests.qq.p_value) == (qq.q, qq.z, qq.p_value)
    effects = question_order.order_effects(*poll.counts)
    assert (tests.a.z, tests.b.z) == (effects.a.difference.z, effects.b.difference.z)
    reciprocity = question_order.reciprocity_test(*poll.counts)
    assert tests.reciprocity_yes.z == reciprocity.yes.difference.z
    assert tests.reciprocity_no.z == reciprocity.no.difference.z


@pytest.mark.parametrize(("one", "other"), [(4, 4), (5, 30), (15, 15), (30, 30), (25, 60)])
def test_false_alarms_stay_near_five_percent_in_small_groups(one, other):
    a, b = np.arange(one + 1), np.arange(other + 1)
    rejects = np.array([[contrast(x, one, y, other).rejects for y in b] for x in a])
    for rate in np.arange(0.02, 0.51, 0.04):
        assert binom.pmf(a, one, rate) @ rejects @ binom.pmf(b, other, rate) < 0.06


def test_power_agrees_with_simulated_polls():
    needed = own_data.people_needed(0.15, 0.3)
    polls = np.random.default_rng(0).binomial(needed, [0.225, 0.375], (3000, 2)).tolist()
    hits = np.mean([contrast(a, needed, b, needed).rejects for a, b in polls])
    assert hits == pytest.approx(0.8, abs=0.025)
    assert own_data.detectable(0.3, (needed, needed)) == pytest.approx(0.15, abs=0.001)
    assert own_data.detectable(0.5, (1, 1)) is None


def test_the_sure_thing_test_needs_both_known_shares_passed_on_one_side():
    assert own_data.sure_thing_test((90, 10), (10, 90), (50, 50)).p_value == 1
    assert own_data.sure_thing_test((90, 10), (52, 48), (50, 50)).p_value > 0.5
    assert own_data.sure_thing_test((90, 10), (80, 20), (50, 50)).p_value < 0.001
    with pytest.raises(ValueError, match="whole counts"):
        own_data.sure_thing_test((0.9, 0.1), (80, 20), (50, 50))


@given(st.lists(st.integers(0, 12), min_size=8, max_size=8))
@example([0, 6, 0, 2, 4, 4, 1, 8])
def test_the_verdict_never_contradicts_its_interval(cells):
    tables = np.reshape(cells, (2, 2, 2))
    assume(tables.any(axis=(1, 2)).all())
    qq, caption = own_data.order_tests(*tables).qq, your_data.order_scene(*tables).caption
    assert ("QQ equality is rejected" in caption) == (qq.p_value < 0.05)
    assert ("anywhere in the interval" in caption) == (qq.low <= 0 <= qq.high and not qq.rejects)
    assert qq.rejects == (qq.low > 0 or qq.high < 0)


def test_typed_counts_that_cannot_be_tested_say_so():
    assert "at least one person" in your_data.order_counts.scene("Empty", a_first_no_no=3).caption
    assert "at least one person" in your_data.sure_thing_counts.scene("Empty", won_yes=3).caption
    assert "does not show that it holds" in your_data.order_counts.scene().caption
    assert "do not show" in your_data.sure_thing_counts.scene(unknown_yes=60).caption


def test_the_power_figures_and_exercise_3(prose):
    text, scene = prose("15_your_data"), your_data.study_size.scene
    assert "chance of 8%" in scene().caption and "About 8 times in 100" in text
    assert own_data.power_for(0.07, 0.535, (400, 400)) == pytest.approx(0.5, abs=0.02)
    assert round(own_data.people_needed(0.07, 0.535), -1) == 800
    assert "about 800 people in each order" in text
    for gap, people in ((0.15, 150), (0.05, 1320)):
        your_data.study_size.check({"gap": gap, "rate": 0.3, "people": people})
        assert people - 10 < own_data.people_needed(gap, 0.3) <= people
        assert f"{people:,} in each order for {gap}" in text or f"{people:,} for {gap}" in text


def test_the_synthetic_example_is_as_described(prose):
    export = survey.example_export()
    analysis = survey.analyse(export, **survey.look_at(export).suggestion)
    rows, tests = analysis.origin.rows, analysis.tests
    assert f"keeps {rows.kept} of the example’s {rows.total} rows" in prose("15_your_data")
    assert tests.a.rejects and tests.b.rejects and not tests.qq.rejects
    assert all("SYNTHETIC" in name for name in analysis.names)


def test_exercise_1(prose):
    right, turned = typed_tests(), typed_tests(b_first_yes_no=86, b_first_no_yes=11)
    for before, after in ((right.a, turned.a), (right.b, turned.b)):
        assert f"from {number(before.value, 3)} to {number(after.value, 3)}" in prose(
            "15_your_data"
        )
    assert right.qq == turned.qq
    assert f"q stays at {number(right.qq.value, 3)}" in prose("15_your_data")
    assert right.reciprocity_p < 0.05 < turned.reciprocity_p


def test_exercise_2(prose):
    poll, small = typed_tests("Rose / Jackson"), typed_tests("Rose / Jackson, shrunk to a class")
    assert poll.qq.rejects and not small.qq.rejects
    for low, high in ((poll.qq.value, small.qq.value), (small.qq.low, small.qq.high)):
        assert f"from {number(low, 3)} to {number(high, 3)}" in prose("15_your_data")
    assert f"among {sum(small.people)} people" in prose("15_your_data")


def test_exercise_4(prose):
    def caption(played):
        preset = "Ziano and colleagues’ replication"
        counts = {"unknown_yes": played, "unknown_no": 149 - played}
        return your_data.sure_thing_counts.scene(preset, **counts).caption

    assert "above both" in caption(65) and "not rejected (p = 0.310)" in caption(65)
    least = next(played for played in range(65, 149) if "is rejected" in caption(played))
    assert f"{least} playing and {149 - least} declining" in prose("15_your_data")
    assert f"share of {65 / 149:.0%}" in prose("15_your_data")
    assert f"share of {56 / 148:.0%} (p = 0.310)" in prose("15_your_data")
