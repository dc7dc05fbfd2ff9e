import dataclasses
import json
import math
import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, special, stats

from qcog_widgets.fitting import Family, fit_counts, fit_people, fit_ratings, fit_values
from qcog_widgets.models.sure_thing import predict_many

COIN = Family("Coin", lambda p: [[p, 1 - p]] * 2, {"p": (0, 1)})
TIMES = np.linspace(0, 1, 8)
LINE = Family("Line", lambda a, b: a + b * TIMES, {"a": (-5, 5), "b": (-5, 5)})
SHARE = Family("Share", lambda p: [p, 1 - p, p / 2], {"p": (0, 1)})


def yes_or_no(yes):
    return np.stack([yes, 1 - yes], axis=-1)


def dilemma(mu, gamma):
    return yes_or_no(predict_many(mu, gamma))


def dice(p):
    return stats.binom.pmf(np.arange(11), 10, np.stack([p, p / 2], axis=-1)[..., None])


DILEMMA = Family("Dilemma", dilemma, {"mu": (-3, 3), "gamma": (-6, 6)}, vectorised=True)
DICE = Family("Dice", dice, {"p": (0, 1)}, vectorised=True, levels=range(0, 101, 10))


def players(people, trials, seed=0):
    random = np.random.default_rng(seed)
    return random.multinomial(trials, dilemma(0.5, 2.1), size=(people, 3))


@pytest.mark.parametrize("vectorised", [False, True])
def test_twelve_players_with_one_gamma_are_warned_of_equally_good_optima(vectorised):
    fits = fit_people(dataclasses.replace(DILEMMA, vectorised=vectorised), players(12, 20))
    astray = [fit for fit in fits if abs(fit.parameters["gamma"] - 2.1) > 1]
    assert len(astray) >= 2
    for fit in astray:
        assert fit.other_optima
        assert "about as well" in str(fit)
    # By a dense grid too, two players' own data reject the truth.
    assert sum(fit.intervals["gamma"][0] < 2.1 < fit.intervals["gamma"][1] for fit in fits) == 10
    assert "Other optima fit about as well" in str(fits)


def test_a_dense_grid_finds_no_better_fit_and_nearly_always_the_same_intervals():
    counts = players(30, 40, seed=1)
    mu, gamma = np.meshgrid(np.linspace(-3, 3, 301), np.linspace(-6, 6, 601), indexing="ij")
    logs = np.log(dilemma(mu, gamma).clip(1e-30))
    agree = []
    for fit, own in zip(fit_people(DILEMMA, counts), counts, strict=True):
        rise = 2 * (fit.log_likelihood - (logs * own).sum(axis=(2, 3)))
        assert rise.min() > -1e-5
        for name, grid in (("mu", mu), ("gamma", gamma)):
            inside = grid[rise < 3.8415]
            agree.append(fit.intervals[name] == approx((inside.min(), inside.max()), abs=0.06))
    assert np.mean(agree) > 0.95


def test_a_plain_function_is_never_called_on_a_bound():
    family = Family("Odds", lambda x: [[1 / (1 + 1 / x), 1 / (1 + x)]], {"x": (0, 9)})
    (fit,) = fit_people(family, [[[0, 12]]])
    assert (fit.at_bounds, fit.intervals["x"][0]) == (("x",), 0)
    assert family.at(fit.parameters) == approx(fit.predicted)


def test_many_equal_optima_are_all_found_however_sharp():
    wave = Family("Wave", lambda x: yes_or_no(np.cos([x]) ** 2), {"x": (0, 8 * math.pi)})
    (fit,) = fit_people(wave, [[[300_000, 700_000]]])
    assert len(fit.other_optima) == 15


def test_each_person_gets_the_closed_form_and_a_group_may_be_empty():
    fits = fit_people(COIN, [[[3, 7], [5, 5]], [[0, 0], [6, 2]], [[np.nan] * 2, [4, 0]]])
    assert [fit.parameters["p"] for fit in fits] == approx([0.4, 0.75, 1], abs=1e-4)
    assert [fit.degrees_of_freedom for fit in fits] == [1, 0, 0]
    assert [fit.at_bounds for fit in fits] == [(), (), ("p",)]
    assert all(fit.other_optima == () == fit.undetermined for fit in fits)
    assert fits[1].bic == approx(math.log(8), abs=1e-5)
    assert fits[2].intervals["p"] == approx((math.exp(-3.8415 / 8), 1), abs=1e-3)
    assert "At a bound: p" in str(fits[2])


def test_a_binomial_interval_is_where_the_likelihood_ratio_crosses():
    def rise(p):
        return 2 * (stats.binom.logpmf(8, 20, 0.4) - stats.binom.logpmf(8, 20, p)) - 3.841459

    exact = optimize.brentq(rise, 0.01, 0.4), optimize.brentq(rise, 0.4, 0.99)
    assert fit_counts(COIN, [[3, 7], [5, 5]]).intervals["p"] == approx(exact, abs=5e-4)


def test_a_mirror_image_is_one_other_optimum_and_a_ridge_is_undetermined():
    mirror = Family("Mirror", lambda x: [[x**2, 1 - x**2]], {"x": (-1, 1)})
    (fit,) = fit_people(mirror, [[[25, 75]]])
    assert sorted([fit.parameters["x"], *(o["x"] for o in fit.other_optima)]) == approx(
        [-0.5, 0.5], abs=1e-3
    )
    bounds = dict.fromkeys("abc", (0, 1))
    ridge = Family("Ridge", lambda a, b, c: yes_or_no(np.array([a * b, c])), bounds)
    (fit,) = fit_people(ridge, [[[30, 70], [40, 60]]])
    assert fit.undetermined == ("a", "b")
    assert fit.intervals["a"][1] == 1


def test_ratings_against_linear_regression():
    ratings = 0.2 + 0.5 * TIMES[:, None] + np.random.default_rng(0).normal(0, 0.1, (3, 8, 2))
    ratings[0, 2], ratings[1, 5, 1] = np.nan, np.nan
    for fit, own in zip(fit_ratings(LINE, ratings), ratings, strict=True):
        x, y = TIMES.repeat(2)[~np.isnan(own.ravel())], own[~np.isnan(own)]
        line = stats.linregress(x, y)
        assert fit.parameters == approx({"a": line.intercept, "b": line.slope}, abs=1e-4)
        reach = stats.t.ppf(0.975, len(x) - 2) * line.stderr
        assert fit.intervals["b"] == approx((line.slope - reach, line.slope + reach), abs=1e-3)
        misses = y - line.intercept - line.slope * x
        log_likelihood = stats.norm.logpdf(misses, scale=misses.std()).sum()
        assert fit.noise == approx(misses.std())
        assert fit.aic == approx(6 - 2 * log_likelihood)
        assert fit.bic == approx(3 * math.log(len(x)) - 2 * log_likelihood)


def test_a_perfect_fit_has_a_finite_likelihood_and_says_why():
    (fit,) = fit_ratings(SHARE, [[0.4, 0.6, 0.2]])
    assert math.isfinite(fit.aic)
    assert fit.at_bounds == ("noise",)


def test_a_family_with_levels_is_its_own_likelihood():
    (fit,) = fit_ratings(DICE, [[[60, 82], [30, np.nan]]])

    def surprise(p):
        return -stats.binom.logpmf([6, 8, 3], 10, [p, p, p / 2]).sum()

    best = optimize.minimize_scalar(surprise, bounds=(0.01, 0.99))
    assert (fit.parameters["p"], fit.log_likelihood) == approx((best.x, -best.fun), abs=1e-3)
    assert fit.predicted == approx([100 * best.x, 50 * best.x], abs=0.1)
    assert (fit.noise, fit.parameter_count) == (None, 1)


@pytest.mark.parametrize("vectorised", [False, True])
def test_a_fixed_parameter_is_neither_fitted_nor_counted(vectorised):
    family = dataclasses.replace(DILEMMA, vectorised=vectorised)
    (fit,) = fit_people(family.fix(gamma=2.1), players(1, 5000))
    assert fit.parameters == approx({"mu": 0.5}, abs=0.05)
    assert fit.aic == approx(fit.g_squared + 2)
    (none_free,) = fit_people(family.fix(gamma=2.1).fix(**fit.parameters), players(1, 5000))
    assert (none_free.aic, dict(none_free.intervals)) == (approx(fit.g_squared), {})


def test_intervals_cover_about_95_in_100():
    def logistic(a, b):
        return yes_or_no(special.expit(a[:, None] + b[:, None] * np.linspace(-1, 1, 5)))

    family = Family("Logistic", logistic, {"a": (-4, 4), "b": (-4, 4)}, vectorised=True)
    truth = {"a": 0.3, "b": 1.2}
    counts = np.random.default_rng(0).multinomial(20, family.at(truth), size=(600, 5))
    table = fit_people(family, counts).table(intervals=True)
    for name, value in truth.items():
        covered = (table[f"{name}_low"] <= value) & (value <= table[f"{name}_high"])
        assert covered.mean() == approx(0.95, abs=0.025)


def test_a_covariance_gives_generalised_least_squares():
    covariance = 0.01 * 0.6 ** np.abs(np.subtract.outer(range(8), range(8)))
    values = np.array([0.1, 0.3, 0.2, 0.5, 0.4, 0.7, 0.9, 0.8])
    design, weight = np.column_stack([np.ones(8), TIMES]), np.linalg.inv(covariance)
    spread = np.linalg.inv(design.T @ weight @ design)
    best = spread @ design.T @ weight @ values
    fit = fit_values(LINE, values, covariance=covariance)
    assert list(fit.parameters.values()) == approx(best)
    assert fit.intervals["b"][1] == approx(best[1] + 1.96 * spread[1, 1] ** 0.5, abs=1e-3)


def test_a_fit_cannot_be_changed_but_can_be_saved():
    (fit,) = fit_people(COIN, [[[3, 7], [5, 5]]])
    with pytest.raises(TypeError):
        fit.parameters["p"] = 0
    with pytest.raises(TypeError):
        fit.intervals["p"] = (0, 1)
    with pytest.raises(ValueError, match="read-only"):
        fit.predicted[0] = 0
    assert json.loads(json.dumps(fit.parameters)) == fit.parameters
    assert pickle.loads(pickle.dumps(fit)).intervals == fit.intervals
    assert dataclasses.asdict(fit)["intervals"] == fit.intervals


def test_a_persons_fit_depends_on_neither_the_others_nor_the_workers():
    counts = players(300, 30)
    with joblib.parallel_config("threading", n_jobs=2):
        together = fit_people(DILEMMA, counts)
    alone = fit_people(DILEMMA, counts[-2:])
    assert [fit.log_likelihood for fit in together[-2:]] == approx(
        [fit.log_likelihood for fit in alone], abs=1e-5
    )


def test_long_tables_give_the_same_fits_as_arrays():
    trials = pd.DataFrame(
        [("b", 2, "no"), ("a", 1, "yes"), ("b", 1, "yes"), ("b", 1, "yes"), ("a", 2, None)],
        columns=["person", "block", "said"],
    )
    fits = fit_people(COIN, trials, groups={"block": [1, 2]}, answers={"said": ["yes", "no"]})
    assert fits.table()["p"].to_dict() == approx({"b": 2 / 3, "a": 1}, abs=1e-3)
    rows = {"person": [7] * 4, "asked": list("zxxy"), "rating": [0.3, 0.5, 0.7, 0.2]}
    long = fit_ratings(SHARE, pd.DataFrame(rows), queries={"asked": list("xyz")})
    (wide,) = fit_ratings(SHARE, [[[0.5, 0.7], [0.2, np.nan], [0.3, np.nan]]])
    assert long.of(7).log_likelihood == wide.log_likelihood


TABLE = pd.DataFrame({"person": [1, 1], "asked": ["x", "w"], "rating": [0.5, "high"]})
PERCENT = Family("Percent", lambda p: [p, 100 - p, p / 2], {"p": (0, 100)})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_ratings(SHARE, [[40, 60, 20]]), "run from 20 to 60, but Share predicts"),
        (lambda: fit_values(SHARE, [40, 60, 20]), "on its scale"),
        (lambda: fit_values(SHARE, [40, 60, 20], 2), "on its scale"),
        (lambda: fit_ratings(PERCENT, [[0.4, 0.6, 0.2]]), "on its scale"),
        (lambda: fit_values(PERCENT, [0.4, 0.6, 0.2]), "on its scale"),
        (lambda: fit_ratings(DICE, [[0.4, 0.6]]), "on its scale"),
        (lambda: fit_ratings(DICE, [[40, 999]]), "on its scale"),
        (lambda: fit_ratings(SHARE, [[0.4, -9, 0.2]]), "missing as NaN"),
        (lambda: fit_ratings(SHARE, [[0.4, 0.6, 0.2], [np.nan] * 3]), "for person 1"),
        (lambda: fit_ratings(SHARE, [0.4, 0.6, 0.2]), r"\[person\]\[query\]"),
        (lambda: fit_ratings(SHARE, TABLE), "needs queries="),
        (lambda: fit_ratings(SHARE, TABLE, queries={"asked": list("xyz")}), r"holds \['w'\]"),
        (lambda: fit_ratings(SHARE, TABLE, queries={"asked": list("xwz")}), "'high', not a num"),
        (lambda: fit_ratings(SHARE, TABLE, queries={"query": list("xwz")}), "no column 'query'"),
        (lambda: fit_people(COIN, [[3, 7], [5, 5]]), "three axes"),
        (lambda: fit_people(COIN, [[[0.3, 0.7], [0.5, 0.5]]]), "whole numbers"),
        (lambda: fit_people(COIN, [[[3, np.nan], [5, 5]]]), "partly NaN"),
        (lambda: fit_people(COIN, [[[0, 0], [0, 0]]], people=["Q7"]), "person Q7"),
        (lambda: fit_people(COIN, [[[1, 0], [0, 0]]], people="ab"), "different labels"),
        (lambda: fit_people(dataclasses.replace(SHARE, vectorised=True), [[[1, 0]]]), "first axis"),
        (lambda: COIN.fix(q=1), "no free 'q'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_an_interval_covers_a_person_who_nearly_ignores_the_questions():
    def pulled(pull, **beliefs):
        return 0.5 + (1 - pull[:, None]) * (np.tile(np.transpose([*beliefs.values()]), 4) - 0.5)

    bounds = {"pull": (0, 1)} | {f"belief_{n}": (0, 1) for n in range(6)}
    family, random = Family("Pulled", pulled, bounds, vectorised=True), np.random.default_rng(0)
    truth = np.column_stack([np.full(200, 0.97), random.random((200, 6))])
    fits = fit_ratings(family, family.at_each(truth) + random.normal(0, 0.1, (200, 24)))
    assert 0.92 < np.mean([fit.intervals["pull"][1] >= 0.97 for fit in fits]) < 0.99
