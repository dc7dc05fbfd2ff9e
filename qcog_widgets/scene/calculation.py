"""The arithmetic behind a picture, in the papers' notation and as numpy to copy."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array


class Route(NamedTuple):
    """One probability: that of a state giving these answers in turn.

    Each answer is a name and its projector, or the operator of a noisy measurement. The first
    `given` answers are conditioned on, and `unitary` acts before them all. `start` names the state.
    """

    state: ArrayLike
    answers: Sequence[tuple[str, ArrayLike]]
    given: int = 0
    unitary: ArrayLike | None = None
    start: str = ""


class _Term(NamedTuple):
    symbol: str  # HTML
    variable: str  # Python
    value: Array


def write(routes: Sequence[Route]) -> dict[str, str]:
    """`html`, in which every name is escaped, and `code`, which prints the same probabilities."""
    terms: dict[str, _Term] = {}

    def term(letter: str, variable: str, name: str, value: ArrayLike) -> _Term:
        symbol = f"<i>{letter}</i><sub>{escape(name)}</sub>"
        words = re.findall(r"[A-Za-z0-9]+", name.replace("~", "not "))
        variable = "_".join([variable, *words])
        # Two different things may have one name, but not one variable.
        while variable in terms and not np.array_equal(terms[variable].value, value):
            variable += "_"
        symbol = f"|{symbol}⟩" if letter == "ψ" else symbol
        return terms.setdefault(variable, _Term(symbol, variable, np.asarray(value)))

    sums, prints = [], []
    for route in routes:
        chain = [term("ψ", "psi", route.start, route.state)]
        if route.unitary is not None:
            chain.append(term("U", "U", "", route.unitary))
        for name, matrix in route.answers:
            letter = "P" if np.allclose(np.dot(matrix, matrix), matrix) else "M"
            chain.append(term(letter, letter, name, matrix))
        condition = chain[: len(chain) - len(route.answers) + route.given] if route.given else []
        sums.append(_worked(_event(route), chain, condition))
        ratio = " / ".join(_code(part) for part in (chain, condition) if part)
        prints.append(f"print({_event(route)!r}, {ratio})")
    given = "".join(_line(one.symbol, _array(one.value)) for one in terms.values())
    arrays = [f"{one.variable} = np.array({_literal(one.value)})" for one in terms.values()]
    return {
        "html": "".join(f'<div class="qcog-sum">{part}</div>' for part in [given, *sums]),
        "code": "\n".join(["import numpy as np", "", *arrays, *prints]),
    }


def _event(route: Route) -> str:
    names = [name for name, _ in route.answers]
    event = " ∧ then ".join(names[route.given :])
    condition = ", then ".join(filter(None, [route.start, *names[: route.given]]))
    return f"Prob({event} | {condition})" if condition else f"Prob({event})"


def _worked(event: str, chain: list[_Term], condition: list[_Term]) -> str:
    """Each step's vector, then the probability as a sum of squares."""
    vectors = [chain[0].value]
    for step in chain[1:]:
        vectors.append(step.value @ vectors[-1])
    steps = [_line(_product(chain[: k + 1]), _array(vectors[k])) for k in range(1, len(chain))]
    parts = [part for part in (chain, condition) if part]
    ends = [vectors[len(part) - 1] for part in parts]
    formula = " / ".join(f"‖{_product(part)}‖²" for part in parts)
    squares = " / ".join(f"({_squares(end)})" if condition else _squares(end) for end in ends)
    top, *bottom = (float(np.vdot(end, end).real) for end in ends)
    whole = bottom[0] if bottom else 1.0
    result = f"{top / whole:.3f}" if whole > 1e-12 else "impossible"
    return "".join([*steps, _line(escape(event), formula, squares, f"<b>{result}</b>")])


def _line(*sides: str) -> str:
    return f"<p>{' = '.join(f'<span>{side}</span>' for side in sides)}</p>"


def _product(chain: Sequence[_Term]) -> str:
    return " ".join(one.symbol for one in reversed(chain))


def _squares(vector: Array) -> str:
    return " + ".join(f"{size:.3f}²" for size in abs(vector) if size >= 5e-4) or "0"


def _array(value: Array) -> str:
    rows = value.reshape(len(value), -1)
    cells = "".join(f"<span>{_entry(entry)}</span>" for entry in rows.ravel().tolist())
    return f'<span class="qcog-matrix" style="--columns: {rows.shape[1]}">{cells}</span>'


def _entry(value: complex) -> str:
    real, imaginary = round(value.real, 3) + 0.0, round(value.imag, 3)
    text = f"{real:.3f}{imaginary:+.3f}i" if imaginary else f"{real:.3f}" if real else "0"
    return text.replace("-", "−")


def _code(chain: Sequence[_Term]) -> str:
    return f"np.linalg.norm({' @ '.join(one.variable for one in reversed(chain))}) ** 2"


def _literal(value: Array) -> str:
    rounded = (np.real_if_close(value).round(6) + 0.0).tolist()
    text = str(rounded)
    return text if len(text) < 70 else text.replace("], ", "],\n    ")
