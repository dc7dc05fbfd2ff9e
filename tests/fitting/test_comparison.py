import dataclasses

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from scipy import integrate, special, stats

from qcog_widgets import fitting
from qcog_widgets.fitting import Family, compare, fit_people, fit_ratings


def coins(first, second):
    yes = np.stack([first, second], axis=-1)
    return np.stack([yes, 1 - yes], axis=-1)


TWO = Family("Two", coins, {"first": (0, 1), "second": (0, 1)}, vectorised=True)
ONE = Family("One", lambda p: coins(p, p), {"p": (0, 1)}, vectorised=True)
FAIR = dataclasses.replace(ONE.fix(p=0.5), name="Fair")
LEVEL = Family("Level", lambda mean: [mean] * 6, {"mean": (0, 1)})
COUNTS = np.array([[[9, 1], [1, 9]], [[5, 5], [5, 5]], [[9, 1], [8, 2]]])


@pytest.fixture(scope="module")
def contest():
    return compare([fit_people(family, COUNTS, people="abc") for family in (TWO, ONE, FAIR)])


def test_each_person_prefers_the_model_that_made_them(contest):
    for criterion in ("aic", "bic", "held_out", "evidence"):
        assert contest.people(criterion)["best"].to_dict() == {"a": "Two", "b": "Fair", "c": "One"}


def test_a_model_can_be_compared_with_itself_holding_a_parameter():
    nested = compare([fit_people(family, COUNTS) for family in (ONE, ONE.fix(p=0.5))])
    assert nested.people()["best"].tolist() == ["One, p = 0.5", "One, p = 0.5", "One"]
    assert fitting.plot_preferences(nested, ax=Figure().add_subplot()).get_title().endswith("0.5")
    assert list(fitting.recover_models(nested, people=5).index) == list(nested)


def test_the_group_table_is_a_paired_comparison(contest):
    scores, row = contest.scores("bic"), contest.group("bic").loc["bic", "Fair"]
    gaps = scores["Fair"] - scores["Two"]
    assert row.to_list() == approx([scores["Fair"].sum(), gaps.sum(), 3 * stats.sem(gaps), 1])


@pytest.mark.parametrize("times", [1, 10_000])
def test_evidence_against_the_beta_integral_however_sharp_the_likelihood(times):
    counts = times * np.array([*COUNTS, [[10, 0], [0, 10]]])
    fits = fit_people(TWO, counts)
    exact = special.betaln(counts[..., 0] + 1, counts[..., 1] + 1).sum(axis=1)
    assert fits.log_evidence() == approx(exact, abs=0.01 if times == 1 else 0.1)
    assert fits.evidence_error().max() < 0.06


def test_evidence_counts_both_of_two_sharp_optima():
    mirror = Family("Mirror", lambda x, y: coins(abs(x), y), {"x": (-1, 1), "y": (0, 1)})
    exact = special.betaln(30_001, 70_001) + special.betaln(50_001, 50_001)
    fits = fit_people(mirror, [[[30_000, 70_000], [50_000, 50_000]]])
    assert fits.log_evidence() == approx([exact], abs=0.1)


def test_evidence_for_ratings_integrates_over_the_noise():
    ratings, least = np.array([0.3, 0.5, 0.45, 0.6, 0.35, 0.4]), 0.01 / 12**0.5
    means, logs = np.linspace(0, 1, 401), np.linspace(np.log(least), 0, 401)
    heights = stats.norm.pdf(ratings, means[:, None, None], np.exp(logs)[:, None]).prod(axis=2)
    exact = integrate.simpson(integrate.simpson(heights, x=logs), x=means) / -np.log(least)
    assert fit_ratings(LEVEL, [ratings]).log_evidence() == approx([np.log(exact)], abs=0.01)


def test_a_bayes_factor_against_its_closed_form(contest):
    exact = 2 * special.betaln(10, 2) - special.betaln(11, 11)
    assert contest.log_bayes_factors("Two", "One")["a"] == approx(exact, abs=0.01)


def test_leaving_one_out_against_its_closed_form():
    def guessed(chance):
        return np.log((9 * chance + 0.5) / 10)

    held = fit_people(ONE, [[[4, 1], [3, 2]]]).held_out(folds=10)
    assert held == approx([7 * guessed(6 / 9) + 3 * guessed(2 / 9)], abs=1e-3)
    ratings = np.array([0.3, 0.5, 0.45, 0.6, 0.35, 0.4])
    rests = [np.delete(ratings, place) for place in range(6)]
    exact = stats.t.logpdf(ratings, 4, np.mean(rests, 1), np.std(rests, 1, ddof=1)).sum()
    assert fit_ratings(LEVEL, [ratings]).held_out(folds=6) == approx([exact], abs=1e-3)


def test_a_parameter_that_bears_only_on_missing_cells_is_not_counted():
    fits = fit_people(TWO, [[[3, 7], [0, 0]], [[3, 7], [5, 5]]])
    assert [(fit.unused, fit.parameter_count) for fit in fits] == [(("second",), 1), ((), 2)]
    assert fits[0].aic == approx(2, abs=1e-4)
    assert fits.table()["second"].isna().tolist() == [True, False]
    same = compare([fits, fit_people(ONE, [[[3, 7], [0, 0]], [[3, 7], [5, 5]]])])
    assert same.people()["best"].tolist() == ["tie", "One"]


def test_recovery_improves_with_trials_and_follows_a_given_truth():
    few, many = (fitting.recover_parameters(TWO, trials=n, people=200).table() for n in (4, 400))
    # The variance of a uniform truth is 1/12, and that of its estimate's error 1/(6n).
    assert few["correlation"].tolist() == approx([(1 + 2 / 4) ** -0.5] * 2, abs=0.06)
    assert many["correlation"].min() > 0.99
    assert many["coverage"].tolist() == approx([0.95] * 2, abs=0.04)
    rated = fitting.recover_parameters(LEVEL, noise=0.1, trials=2, truth={"mean": 0.4}, people=60)
    assert rated.table().loc["mean", "median_error"] == approx(0.6745 * 0.1 / 12**0.5, rel=0.35)


def test_recovery_can_copy_the_real_people(contest):
    recovery = fitting.recover_parameters(contest["One"], people=30)
    assert sorted(set(recovery.truth["p"].round(2))) == [0.5, 0.85]
    assert (recovery.fits.likelihood.data.sum(axis=2) == 10).all()


def test_aic_mistakes_a_nested_model_as_often_as_theory_says():
    confusion = fitting.recover_models([ONE, TWO], trials=500, people=400)
    assert confusion.loc["One", "Two"] == approx(stats.chi2.sf(2, 1), abs=0.05)
    assert confusion.loc["Two", "Two"] > 0.9


def test_a_family_with_levels_is_recovered_and_held_out():
    def dice(p):
        return stats.binom.pmf(np.arange(11), 10, np.repeat(p[:, None, None], 8, axis=1))

    family = Family("Dice", dice, {"p": (0, 1)}, vectorised=True, levels=range(11))
    recovery = fitting.recover_parameters(family, people=40)
    assert recovery.table().loc["p", "correlation"] > 0.97
    fitted = np.array([fit.log_likelihood for fit in recovery.fits])
    assert 0 < np.mean(fitted - recovery.fits.held_out()) < 2.5


def test_the_figures_show_the_numbers_on_the_axes_given(contest):
    fits, axes = contest["Two"], Figure().subplots(5)
    assert fitting.plot_predictions(fits, axes[0]) is axes[0]
    assert axes[0].collections[0].get_offsets()[:, 1].tolist() == [0.9, 0.1, 0.5, 0.5, 0.9, 0.8]
    fitting.plot_preferences(contest, "aic", ["Two", "Fair"], axes[1])
    assert axes[1].get_legend_handles_labels()[1] == ["Two: 2 of 3", "Fair: 1 of 3"]
    fitting.plot_intervals(fits, "second", axes[2])
    assert axes[2].collections[0].get_segments()[0][:, 1] == approx(fits[0].intervals["second"])
    fitting.plot_surface(fits, "a", "first", "second", axes[3])
    edge = axes[3].collections[1].get_paths()[0].vertices
    assert edge[:, 0].min() == approx(fits[0].intervals["first"][0], abs=0.01)
    recovery = fitting.recover_parameters(fits, people=5)
    fitting.plot_recovery(recovery, "first", axes[4])
    assert axes[4].collections[0].get_offsets()[:, 0].tolist() == recovery.truth["first"].tolist()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: compare([fit_people(ONE, COUNTS), fit_people(TWO, COUNTS[:2])]), "different data"),
        (lambda: compare([fit_people(ONE, COUNTS)] * 2), "different names"),
        (lambda: compare([ONE, TWO]), "results of fit_people"),
        (lambda: compare([fit_people(ONE, COUNTS)]).group("dic"), "criterion must be"),
        (lambda: fit_people(ONE, [[[1, 0], [0, 0]]]).held_out(), "Person 0 has too few"),
        (lambda: fitting.recover_parameters(ONE), "Give trials="),
        (lambda: fitting.recover_parameters(ONE, trials=[1, 2, 3]), "each of 2 groups"),
        (lambda: fitting.recover_parameters(ONE, trials=5, truth={"p": 2}), "within its bounds"),
        (lambda: fitting.plot_intervals(fit_people(ONE, COUNTS), "q"), "no parameter 'q'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
