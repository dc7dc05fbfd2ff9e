"""What holds for every public function of the core and its topics: no nonsense in, no state out."""

import dataclasses
import inspect
import math
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from numbers import Real

import numpy as np
import pytest

from qcog_widgets.data.entanglement import ANIMAL_ACTS
from qcog_widgets.data.perception import NECKER_CUBE
from qcog_widgets.data.question_order import CLINTON_GORE
from qcog_widgets.models import concepts, entanglement, evidence_order, question_order, similarity


class Chance(float):
    """An argument that must lie between 0 and 1."""


class People(int):
    """An argument that must be whole and not negative."""


class Span(float):
    """An argument that must not be negative."""


P, N, T = Chance(0.3), People(20), Span(0.4)
PSI, YES, SLANT, H = [0.6, 0.8], [[1, 0], [0, 0]], [[0.5, 0.5], [0.5, 0.5]], [[0, 1], [1, 0]]
TABLE, POLL = [[N, N], [N, People(35)]], CLINTON_GORE.counts
MEMORY, TWO = {"verbatim": P, "gist": P}, (TABLE, TABLE)
STRENGTHS = {"prior": P, "positive_strength": 0.5, "negative_strength": 0.2}
# A sound call of each function. A dictionary at the end holds its keywords.
CALLS = {
    "quantum": {
        "ray": (10, 20), "normalise": (PSI,), "projector": (PSI,), "noisy": (YES, P, P),
        "effect": (SLANT,), "complement": (YES,), "density": (PSI,), "tensor": (PSI, PSI),
        "mixture": ([PSI, PSI], [T, T]), "probability": (PSI, YES), "collapse": (PSI, YES),
        "conditional": (PSI, YES, [SLANT]), "answer_table": (PSI, YES), "unitary": (H, 1),
        "order_tables": (PSI, YES, SLANT), "interference": (PSI, YES, SLANT),
        "dephase": (PSI, YES, P), "commutator": (YES, H), "compatible": (YES, SLANT),
        "expectation": (PSI, H), "evolve": (PSI, H, 1), "simulate": (PSI, YES, {"respondents": N}),
    },
    "classical": {"bayes": (P, P, P)},
    "proportions": {
        "share": (N, N, P), "difference": (N, N, N, N, P), "contrast": (N, N, N, N),
        "power": (P, Span(9), P, Span(9)), "sign_test": (N, N),
    },
    "models.goodness": {
        "g_squared": ([[Span(3), Span(4)]], [[Chance(0.5), Chance(0.5)]]), "p_text": (P,),
        "chi_square_p": (T, N), "p_cell": (P,), "rmse": ([0.5], [0.2]),
    },
    "models.dynamics": {
        "check_clock": (T, N), "quantum_course": (PSI, H, [1]),
        "repeat": (np.eye(2), np.ones(2), N), "transition": ([[-1, T], [Span(1), -0.4]], T),
    },
    "models.own_data": {
        "order_tests": TWO, "power_for": (0.1, P, (Span(9), Span(9))), "people_needed": (0.1, P, P),
        "detectable": (P, (Span(99), Span(99))), "sure_thing_test": ((N, N),) * 3,
    },
    "models.question_order": {
        **dict.fromkeys(["qq_test", "qq_contrast", "order_effects", "yes_effects"], TWO),
        **dict.fromkeys(["reciprocity_test", "equal_repeats_test", "count_tables"], TWO),
        **dict.fromkeys(["shares", "yes_rates", "disagreement"], ([[[T, T], [T, T]]] * 2,)),
        "plane": (10, 20, 30), "three_dimensions": (P, 10, 20, 30), "interrupted": (10, 20, 30),
        "four_dimensions": (P, 10, 20, 30, 40), "classical_repeat": (P, P, P, P),
        "three_dimensional_family": (),
    },
    "models.polling": {
        "best_fit": (question_order.REAL_4D,), "fit_to_rates": (question_order.REAL_3D,),
        "qq_across_polls": (), "order_effects_across_polls": (), "claims": (),
        "simulate_polls": (POLL, N, {"measure": "q", "polls": N}),
        "power_curve": (POLL, [Span(50)], {"measure": "q"}),
    },
    "models.repeated_questions": {
        "changed_answer": (PSI, YES, SLANT),
        "run_of_questions": (10, N),
    },
    "models.primer": {
        "axis": (10,), "route": (PSI, YES, SLANT), "plane_route": (10, 20, 30),
        "paths": (10, 20, 30), "attainable": (10, N),
    },
    "models.evidence_order": {
        "starting_state": (P,), "hear": ([1, 1, 1, 1], 0.5, {"positive": True}),
        "predict": (STRENGTHS,), "one_piece": (P, [0.5], {"positive": True}),
        "bayesian": ({"prior": P, "positive_ratio": T, "negative_ratio": T},),
        "belief_adjustment": (dict.fromkeys([*STRENGTHS, "demand"], P),),
        "updates": (evidence_order.predict(**STRENGTHS),), "best_fit": (evidence_order.BAYES,),
    },
    "models.similarity": {
        "similarity": (PSI, YES, SLANT), "neutral_state": (PSI, YES, SLANT),
        "simulate": ({"dimensions": People(5), "low": People(1), "high": People(2), "pairs": N},),
        "contrast": ({"shared": T, "subject_only": T, "referent_only": T, "focus": P},),
        "ray_and_plane_gap": ([Span(5)], 10), "best_fit": (similarity.CONTRAST,),
        "claims": (),
    },
    "models.ray_and_plane": {
        "direction": (10, 20), "predict": ({"tilt": 10, "bearing": 20, "elevation": 30},),
        "neutral_elevation": ({"tilt": 10, "bearing": 20},),
    },
    "models.concepts": {
        "prototypes": ({"item_deg": 10, "first_deg": 20, "second_deg": 30, "blend": P},),
        "two_slits": (P, P, 10), "phase_for": (P, P, P), "power_mean": ([P], [P], T),
        "fock": (P, P, {"connective": "or", "logic": P, "phase": 10}),
        "borderline": ({"man_deg": 10, "not_tall_deg": 20},), "best_fit": (concepts.POWER_MEAN,),
    },
    "models.entanglement": {
        "pair": ({"first_deg": 10, "if_yes_deg": 20, "if_no_deg": 30},),
        "bell_tables": ({"weight": P, "a": 0, "a2": 10, "b": 20, "b2": 30, "dephasing": P},),
        "chsh_test": (ANIMAL_ACTS,), "standard_error": ([TWO, TWO],),
        "joint_distribution": ([[[[T, T]] * 2] * 2] * 2,), "rule_tables": ({"care": P, "lean": P},),
        "sentence_tables": ({"sense": T, "horse": T},), "best_fit": (entanglement.SENTENCES,),
        "claims": (),
    },
    "models.memory": {
        "predict": ({"gist_deg": 10, "state_deg": 20},), "additive": (MEMORY,),
        "forecasts": (MEMORY,),
        "dual_process": (dict.fromkeys(["recollection", "familiarity", "guess"], P),),
    },
    "models.perception": {
        "flip_chance": (T, T), "zeno": (T, T), "dwell_shares": ([0, T], T, T), "dwell_fits": ("A",),
        "dwell_families": (NECKER_CUBE["A"],), "temporal_bell": (T, T, P),
        "classical_switch": (T, T), "two_figures": (10, 20), "carry_over": (P, P, P),
        "claims": (),
    },
    "models.detection": {
        "hilbert_observer": (P, P), "gaussian_observer": (P, P), "hilbert_roc": (10, N),
        "gaussian_roc": (1, N), "rating_fits": (),
    },
    "models.sandbox": {
        "state": (People(3), {"angle": 10, "phase": 20, "second_angle": 30, "share": P}),
        "question": (People(4), {"angle": 10, "second_angle": 30, "rank": People(2)}),
        "every_order": (PSI, [YES, SLANT]),
    },
}  # fmt: skip
MODULES = {name: import_module(f"qcog_widgets.{name}") for name in CALLS}
every_function = pytest.mark.parametrize(
    ("module", "name"), [(module, name) for module in CALLS for name in CALLS[module]]
)


def call(module, name, arguments):
    keywords = arguments[-1] if arguments and isinstance(arguments[-1], dict) else {}
    return getattr(MODULES[module], name)(*arguments[: -1 if keywords else None], **keywords)


def spoiled(value):
    """Each copy in which one number has become nonsense."""
    if isinstance(value, dict):
        yield from ({**value, key: bad} for key in value for bad in spoiled(value[key]))
    elif isinstance(value, list | tuple):
        for at, item in enumerate(value):
            yield from ([*value[:at], bad, *value[at + 1 :]] for bad in spoiled(item))
    elif isinstance(value, Real) and not isinstance(value, bool):
        yield from [math.nan, -math.inf]
        yield from {Chance: [-0.1, 50], People: [-1, 2.5], Span: [-0.5]}.get(type(value), [])


def parts(value):
    """A result and everything inside it."""
    yield value
    if dataclasses.is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from parts(item)


def contents(result):
    return [repr(part) for part in parts(result) if isinstance(part, Real | np.ndarray)]


def vandalise(result):
    for part in list(parts(result)):
        with suppress(AttributeError, TypeError, ValueError):
            part.fill(7) if isinstance(part, np.ndarray) else part.clear()


@pytest.mark.parametrize("module", CALLS)
def test_every_public_function_has_a_call(module):
    public = {
        name
        for name, value in vars(MODULES[module]).items()
        if inspect.isfunction(inspect.unwrap(value)) and not name.startswith("_")
        if value.__module__.startswith(MODULES[module].__name__)
    }
    assert public == set(CALLS[module])


@every_function
def test_a_nonsensical_number_is_refused(module, name):
    accepted = []
    for arguments in spoiled(CALLS[module][name]):
        with suppress(ValueError):
            call(module, name, arguments)
            accepted.append(arguments)
    assert accepted == []


@every_function
def test_changing_a_result_changes_no_later_one(module, name):
    arguments = CALLS[module][name]
    result = call(module, name, arguments)
    before = contents(result)
    vandalise(result)
    assert contents(call(module, name, arguments)) == before


@pytest.mark.parametrize("module", CALLS)
def test_constants_are_read_only(module):
    for name, value in vars(MODULES[module]).items():
        if name.isupper() and not name.startswith("_"):
            assert type(value) not in (dict, list, set), name
            assert not (isinstance(value, np.ndarray) and value.flags.writeable), name
