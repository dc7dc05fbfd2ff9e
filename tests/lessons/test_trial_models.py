"""The models of single choices, against formulas written out separately."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.linalg import block_diag, expm

from qcog_widgets.models import dynamic_inconsistency as planning
from qcog_widgets.models import sure_thing
from qcog_widgets.models.dynamic_inconsistency import Bet, gamble_families
from qcog_widgets.models.sure_thing import (
    FaceChoice,
    Game,
    categorisation_families,
    dilemma_families,
)
from qcog_widgets.models.sure_thing.categorisation import STAGES
from qcog_widgets.models.sure_thing.dilemma import NEWS

DILEMMA, FACES, GAMBLE = (
    sure_thing.DILEMMA_DESIGN,
    sure_thing.CATEGORISATION_DESIGN,
    planning.DESIGN,
)
GAMES = [Game(news, *gains) for gains in [(5, 5), (1, 2)] for news in NEWS]
CHOICES = [FaceChoice(face, stage) for face in ("round", "narrow") for stage in STAGES]
BETS = [Bet(200, 100, "unknown"), Bet(200, 100, "won", "take"), Bet(80, 100, "lost", "reject")]
payoffs, gammas, shares = st.floats(-1, 1), st.floats(-5, 5), st.floats(0, 1)


def by_matrices(mu, other_mu, gamma, weight=0.5, time=math.pi / 2):
    turns = [np.array([[m, 1], [1, -m]]) / math.hypot(1, m) for m in (mu, other_mu)]
    links = np.array([[1, 0, 1, 0], [0, -1, 0, 1], [1, 0, -1, 0], [0, 1, 0, 1]])
    unitary = expm(-1j * time * (block_diag(*turns) - gamma / math.sqrt(2) * links))
    starts = [np.sqrt(np.repeat([w, 1 - w], 2) / 2) for w in (1, 0, weight)]
    return [np.sum(abs(unitary @ start)[::2] ** 2) for start in starts]


@given(*[st.floats(-3, 3) | st.floats(-1000, 1000)] * 3, st.floats(0, 10))
def test_the_closed_form_is_the_matrix_exponential(mu, other_mu, gamma, time):
    found = sure_thing.predict_many(mu, gamma, other_mu, time=time)
    assert found == approx(by_matrices(mu, other_mu, gamma, time=time), abs=1e-7)


@pytest.mark.parametrize("gamma", [0, 1e-9, 1e-7, 1e-5, 1, -1, math.sqrt(2)])
@pytest.mark.parametrize(("mu", "other_mu"), [(0, 0), (1, -1), (1, 1), (1000, -1000)])
def test_the_closed_form_holds_where_energies_meet_or_vanish(mu, other_mu, gamma):
    found = sure_thing.predict_many(mu, gamma, other_mu)
    assert found == approx(by_matrices(mu, other_mu, gamma), abs=1e-8)


@given(payoffs, gammas)
def test_the_dilemmas_payoff_is_shared_or_follows_each_gain(mu, gamma):
    shared, by_gain = (f.at({"mu": mu, "gamma": gamma}) for f in dilemma_families(GAMES)[::3])
    large, small = by_matrices(mu, mu, gamma), by_matrices(mu / 5, 2 * mu / 5, gamma)
    assert shared[:, 0] == approx(large + large, abs=1e-8)
    assert by_gain[:, 0] == approx(large + small, abs=1e-8)


def test_the_dilemmas_rivals_by_hand():
    _, markov, best_response, _ = dilemma_families(GAMES)
    assert markov.at({"first": 0.9, "second": 0.5})[:, 0] == approx([0.9, 0.5, 0.7] * 2)
    found = best_response.at({"sensitivity": 5, "bonus": 1, "weight": 0.25})[:, 0]
    assert found == approx(1 / (1 + np.exp(-np.array([6, 6, 5, 2, 3, 1.75]))))


@given(payoffs, payoffs, gammas, shares)
def test_deciding_alone_starts_from_a_superposition_of_the_categories(mu_bad, mu_good, gamma, bad):
    quantum = categorisation_families(CHOICES)[0]
    narrow = {"p_bad[narrow]": bad, "mu_bad[narrow]": mu_bad, "mu_good[narrow]": mu_good}
    found = quantum.at(dict.fromkeys(quantum.bounds, 0.3) | narrow | {"gamma": gamma})[4:, 0]
    assert found == approx([bad, *by_matrices(mu_bad, mu_good, gamma, bad)], abs=1e-8)


def test_the_markov_models_of_categorising_obey_total_probability():
    _, shared, separate = categorisation_families(CHOICES)
    found = shared.at_each([[0.2, 0.8, 0.6, 0.4]])[0, :, 0]
    assert found == approx([0.2, 0.6, 0.4, 0.44, 0.8, 0.6, 0.4, 0.56])
    found = separate.at_each([[0.2, 0.8, 0.6, 1, 0.4, 0]])[0, :, 0]
    assert found == approx([0.2, 0.6, 0.4, 0.44, 0.8, 1, 0, 0.8])


def test_a_final_choice_repeats_the_plan_or_is_made_afresh():
    settings = {"curvature": 0.7, "loss_aversion": 2, "gamma": 2.5}
    found = gamble_families(BETS)[0].at(settings | {"repeat": 0.4})[:, 0]
    small = planning.predict(**settings, win=0.8, loss=-1).after_loss
    assert found == approx([0.66995, 0.4 + 0.6 * 0.65928, 0.6 * small], abs=1e-5)


def test_the_currency_does_not_matter():
    dollars = [Bet(bet.gain / 100, bet.loss / 100, bet.first, bet.plan) for bet in BETS]
    for one, other in zip(gamble_families(BETS), gamble_families(dollars), strict=True):
        assert one.at_each([[0.7, 2, 0.4, 2.5]]) == approx(other.at_each([[0.7, 2, 0.4, 2.5]]))


def test_a_parameter_that_no_condition_uses_is_not_counted():
    assert "weight" not in dilemma_families([Game(news) for news in NEWS])[2].bounds
    assert all("repeat" not in family.bounds for family in gamble_families(BETS[:1]))
    assert len(categorisation_families(CHOICES[:4])) == 2


@pytest.mark.parametrize(
    ("design", "conditions"), [(DILEMMA, GAMES), (FACES, CHOICES), (GAMBLE, BETS)]
)
def test_every_family_gives_probabilities_in_the_order_asked(design, conditions):
    random = np.random.default_rng(0)
    order = [0, *range(len(conditions) - 1, 0, -1)]
    shuffled = design.rivals([conditions[place] for place in order])
    for family, other in zip(design.rivals(conditions), shuffled, strict=True):
        low, high = np.transpose(list(family.bounds.values()))
        # Half of the values lie on a bound.
        points = low + (high - low) * random.uniform(-0.5, 1.5, (200, len(low))).clip(0, 1)
        chances = family.at_each(points)
        assert chances.min() >= 0 and chances.sum(axis=-1) == approx(1)
        assert other.at_each(points) == approx(chances[:, order])


def test_a_move_may_be_written_in_any_tense():
    for condition, choice in (("Defect", "cooperated"), ("defected", "Cooperates"), ("D", "c")):
        assert DILEMMA.read(condition, choice) == [(Game("defects"), "cooperate")]
    assert DILEMMA.read("cooperate", "defects") == [(Game("cooperates"), "defect")]


def test_rows_are_read_as_people_write_them():
    assert DILEMMA.read(condition="Unknown", choice="DEFECT") == [(Game("unknown"), "defect")]
    assert DILEMMA.read(condition="unknown", choice="") == []
    assert FACES.read(face="Round", category="Good", action="attack") == [
        (FaceChoice("round", "categorise"), "good or withdraw"),
        (FaceChoice("round", "after good"), "bad or attack"),
    ]
    for loss in "100", "-100.0", "−100":
        assert GAMBLE.read(gain="200", loss=loss, first="Won", plan="Take", final="reject") == [
            (BETS[0], "take"),
            (BETS[1], "reject"),
        ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: DILEMMA.read(condition="told", choice="defect"), "condition must be one of"),
        (lambda: DILEMMA.read(condition="unknown", choice="1"), "choice must be one of"),
        (lambda: FACES.read(face="", category="bad", action="attack"), "face"),
        (lambda: FACES.read(face="round", category="", action="attack"), "category"),
        (lambda: GAMBLE.read(gain="1,5", loss="1", first="won", final="take"), "plain number"),
        (lambda: GAMBLE.read(gain="-2", loss="1", first="won", final="take"), "gain"),
        (lambda: Bet(200, -100, "won"), "loss"),
        (lambda: Game("unknown", math.nan), "gain_if_defects"),
        (lambda: dilemma_families(["unknown"]), "one Game or more"),
        (lambda: dilemma_families([Game("unknown", 0, 0)]), "gain or lose"),
        (lambda: gamble_families([]), "one Bet or more"),
        (lambda: gamble_families(BETS, unit=0), "unit"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
