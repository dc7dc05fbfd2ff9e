"""The pictures that votes reveal."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from qcog_widgets.claim import Finding
from qcog_widgets.data.question_order import CLINTON_GORE
from qcog_widgets.explorers import room
from qcog_widgets.fitting import fit_counts
from qcog_widgets.models.question_order import REAL_PLANE, yes_rates
from qcog_widgets.models.sure_thing.thinking import predict_many
from qcog_widgets.proportions import sign_test

LENGTHS = {
    room.linda: [2, 2],
    room.order: [4, 4],
    room.markov: [11, 11, 3],
    room.taxi: [11],
    room.dilemma: [2, 2, 2],
    room.poll: [2, 2],
}


def text(rows):
    return ";".join(",".join(map(str, row)) for row in rows)


def diamonds(scene):
    return [int(found) for found in re.findall(r"fitted (\d+)%", scene.describe())]


@pytest.mark.parametrize("picture", LENGTHS, ids=lambda picture: picture.name)
@given(data=st.data())
def test_any_counts_can_be_drawn(picture, data):
    count = st.sampled_from([0, 0, 0, 1, 2, 17, 100_000])
    rows = [data.draw(st.lists(count, min_size=n, max_size=n)) for n in LENGTHS[picture]]
    scene = picture.scene(counts=text(rows), whose="simulated")
    assert "Simulated class" in scene.frame()["svg"]
    assert not re.search(r"\b(nan|inf|None|understood)\b", scene.describe())


@given(st.lists(st.integers(0, 40), min_size=11, max_size=11).filter(lambda n: n.count(0) < 10))
def test_a_means_interval_is_students(people):
    ratings = np.repeat(np.linspace(0, 1, 11), people)
    expected = stats.ttest_1samp(ratings, 0).confidence_interval()
    for mean in Finding.mean(np.linspace(0, 1, 11), people), Finding.mean(ratings):
        assert (mean.low, mean.high) == pytest.approx(expected, abs=1e-4)
    low, high = np.clip(expected, 0, 1)
    shown = re.search(
        r"Our mean \d+% \((\d+)% to (\d+)%", room.taxi.scene(counts=text([people])).describe()
    )
    assert list(map(int, shown.groups())) == pytest.approx([100 * low, 100 * high], abs=0.51)


@given(st.integers(1, 3000), st.integers(0, 3000))
def test_the_sign_test_is_the_binomial_test(higher, lower):
    expected = stats.binomtest(higher, higher + lower).pvalue
    assert sign_test(higher, lower) == pytest.approx(expected, abs=1e-9)


def test_gallups_own_counts_give_the_published_shifts_and_the_best_plane():
    scene = room.order.scene(counts=text(np.reshape(CLINTON_GORE.counts, (2, 4))))
    best = fit_counts(REAL_PLANE, CLINTON_GORE.counts)
    assert diamonds(scene) == pytest.approx(100 * yes_rates(best.predicted), abs=1.5)
    assert re.search(
        r"Clinton \+5 points \(p = 0.11\), Gore −9 points \(p = 0.002\)", scene.caption
    )


def test_a_class_of_60_is_told_its_power():
    assert " 8% of the time" in room.order.scene(counts="14,2,6,8;17,1,5,7").caption


def test_the_dilemmas_fit_recovers_the_rates_of_the_model_that_made_the_counts():
    rates = predict_many(0.51, 2.09)
    defected = np.rint(1000 * rates).astype(int)
    scene = room.dilemma.scene(counts=text(zip(defected, 1000 - defected, strict=True)))
    assert diamonds(scene) == pytest.approx(100 * rates, abs=1)
    assert "the law is broken" in scene.caption
    assert "chance could explain" in room.dilemma.scene(counts="18,2;15,5;11,9").caption


def test_the_taxis_fitted_weight_gives_the_classs_mean():
    weight = optimize.brentq(lambda w: 1 / (1 + (0.85 / 0.15) ** w / 4) - 0.6, 0, 1)
    described = room.taxi.scene(counts="0,0,0,0,5,0,0,0,5,0,0").describe()
    assert f"weight fitted ({weight:.2f}) 60%" in described


def test_the_other_fits_meet_counts_that_they_can():
    assert diamonds(room.linda.scene(counts="4,16;8,12")) == pytest.approx([80, 60], abs=1)
    ratings = [[0] * 8 + [5, 5, 0], [0] * 6 + [5, 5, 0, 0, 0], [10, 0, 0]]
    assert diamonds(room.markov.scene(counts=text(ratings))) == pytest.approx([85, 65], abs=2)
