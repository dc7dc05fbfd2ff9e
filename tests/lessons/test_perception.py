import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import gamma

from qcog_widgets import quantum
from qcog_widgets.data.perception import NECKER_CUBE
from qcog_widgets.models import detection, perception

speeds, times, chances = st.floats(0, 360), st.floats(0.01, 1), st.floats(0.001, 0.999)
FIRST_VIEW, OTHER_VIEW = np.diag([1.0, 0.0]), np.diag([0.0, 1.0])


def turn(state, speed, time):
    return quantum.evolve(state, math.radians(speed) * np.array([[0, 1], [1, 0]]), time)


@given(speeds, times)
def test_a_flip_follows_schrodingers_equation(speed, time):
    expected = quantum.probability(turn([1, 0], speed, time), OTHER_VIEW)
    assert perception.flip_chance(speed, time) == approx(expected, abs=1e-12)


def test_looking_twice_as_often_doubles_the_dwell():
    slow, fast = perception.zeno(180, 0.04), perception.zeno(180, 0.02)
    assert fast.mean_dwell == approx(1 / (math.pi**2 * 0.02), rel=0.002)
    assert fast.mean_dwell / slow.mean_dwell == approx(2, rel=0.01)


def test_the_view_can_flip_only_at_a_look():
    model = perception.zeno(300, 0.1)
    assert [model.unflipped(time) for time in (0.09, 0.1, 0.29, 0.3)] == approx(
        [1, 0.75, 0.75**2, 0.75**3]
    )


@pytest.mark.parametrize(("speed", "interval"), [(180, 0.05), (300, 0.2), (180, 0.5)])
def test_simulated_dwells_have_the_models_mean_and_spread(speed, interval):
    model = perception.zeno(speed, interval)
    dwells = np.diff(model.simulate(20_000, seed=1))
    assert dwells.mean() == approx(model.mean_dwell, rel=0.03)
    assert (dwells > 1.5 * interval).mean() == approx(model.unflipped(interval), abs=0.01)


def test_a_half_turn_between_looks_never_flips():
    model = perception.zeno(360, 0.5)
    assert model.mean_dwell == math.inf
    assert not model.simulate(60).size


@given(st.floats(0.5, 30), st.floats(0.5, 100))
def test_dwell_shares_follow_the_gamma_law(mean, stages):
    starts = np.arange(10) * 3.0
    expected = np.diff(gamma.cdf([*starts, np.inf], stages, scale=mean / stages))
    assert perception.dwell_shares(starts, mean, stages) == approx(expected, abs=1e-10)


def test_one_stage_is_the_zeno_model():
    model, starts = perception.zeno(90, 0.01), np.arange(10) * 10.0
    expected = -np.diff([*map(model.unflipped, starts), 0])
    assert perception.dwell_shares(starts, model.mean_dwell) == approx(expected, abs=1e-4)


@pytest.mark.parametrize("observer", NECKER_CUBE)
def test_the_fitted_dwell_times_are_near_the_observed_mean(observer):
    for fit in perception.dwell_fits(observer):
        assert fit.parameters["mean"] == approx(NECKER_CUBE[observer].mean, rel=0.05)


def test_the_largest_temporal_bell_violation_is_a_quarter_at_thirty_degrees():
    excess = {angle: perception.temporal_bell(angle, 1).excess for angle in range(181)}
    assert max(excess.values()) == approx(0.25) == excess[30]
    violated = [angle for angle in range(91) if perception.temporal_bell(angle, 1).violated]
    assert violated == list(range(1, 45))


@given(speeds, times, st.floats(0, 1))
def test_a_middle_look_is_a_measurement(speed, gap, chance):
    middle = quantum.dephase(turn([1, 0], speed, gap), FIRST_VIEW, chance)
    expected = quantum.probability(turn(middle, speed, gap), OTHER_VIEW)
    assert perception.temporal_bell(speed, gap, chance).two_gaps == approx(expected, abs=1e-9)
    assert not perception.temporal_bell(speed, gap, middle_look=1).violated


@given(st.floats(0, 50), times)
def test_a_classical_switch_obeys_the_inequality(rate, gap):
    result = perception.classical_switch(rate, gap)
    assert result.two_gaps == approx(2 * result.one_gap * (1 - result.one_gap), abs=1e-12)
    assert not result.violated


@given(st.floats(0, 180), st.floats(0, 180))
def test_in_the_plane_a_first_figure_pulls_the_second_towards_a_half(state, axis):
    result = perception.two_figures(state, axis)
    shrink = math.cos(math.radians(2 * axis))
    assert result.a_after_b - 0.5 == approx(shrink * (result.b - 0.5), abs=1e-12)
    a, b = (quantum.projector(quantum.ray(angle)) for angle in (0, axis))
    assert result.interference == approx(quantum.interference(quantum.ray(state), b, a), abs=1e-12)


def test_carry_over_also_breaks_total_probability():
    assert perception.carry_over(0.8, 0.4, copy=0.5).interference == approx(0.2)
    assert perception.carry_over(0.8, 0.4, copy=0).interference == 0


@pytest.mark.parametrize(
    ("rates", "radians", "gaussian"),
    [
        ((0.8, 0.2), (0.643501, 0), (1.683242, 0)),
        ((0.9, 0.3), (0.669406, -0.128945), (1.805952, -0.378576)),
        ((0.6, 0.1), (0.564327, 0.181484), (1.534899, 0.514102)),
    ],
)
def test_reference_sensitivity_and_bias(rates, radians, gaussian):
    arrows, bells = detection.hilbert_observer(*rates), detection.gaussian_observer(*rates)
    assert np.radians([arrows.sensitivity, arrows.bias]) == approx(radians, abs=1e-6)
    assert (bells.sensitivity, bells.bias) == approx(gaussian, abs=1e-6)


@given(chances, chances)
def test_each_point_of_a_curve_has_the_observers_sensitivity(hit, false_alarm):
    for measure, curve in (
        (detection.hilbert_observer, detection.hilbert_roc),
        (detection.gaussian_observer, detection.gaussian_roc),
    ):
        sensitivity = measure(hit, false_alarm).sensitivity
        for rates in curve(sensitivity, 7)[1:-1]:
            assert measure(rates.hit, rates.false_alarm).sensitivity == approx(
                sensitivity, abs=1e-5
            )


def test_only_the_gaussian_curve_reaches_the_corners():
    arrows, bells = detection.hilbert_roc(30), detection.gaussian_roc(1)
    ends = [
        (curve[end].false_alarm, curve[end].hit) for curve in (arrows, bells) for end in (0, -1)
    ]
    assert np.array(ends) == approx(np.array([(0, 0.25), (0.75, 1), (0, 0), (1, 1)]), abs=0.002)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: perception.zeno(180, 0), "above 0"),
        (lambda: perception.zeno(math.nan, 1), "speed must be a finite"),
        (lambda: perception.zeno(180, 1e-9).simulate(60), "at most 1,000,000 looks"),
        (lambda: perception.dwell_shares([0, 1], 0), "mean must be"),
        (lambda: perception.dwell_shares([1, 2], 1), "start at 0"),
        (lambda: perception.dwell_fits("Z"), "observer must be one of"),
        (lambda: perception.temporal_bell(180, -1), "0 or more"),
        (lambda: perception.temporal_bell(180, 1, 2), "middle_look"),
        (lambda: perception.carry_over(0.5, 0.5, -1), "copy"),
        (lambda: detection.hilbert_observer(1.2, 0), "hit"),
        (lambda: detection.hilbert_roc(100), "between -90 and 90"),
        (lambda: detection.gaussian_observer(1, 0.5), "infinite"),
        (lambda: detection.gaussian_roc(math.nan), "sensitivity"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
