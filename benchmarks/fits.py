"""Fitting many people, beside a person-by-person loop of scipy's differential_evolution.

    python benchmarks/fits.py [speed] [growth] [coverage] [--people N] [--only WORD]

Both sides use one core and the same function, and times are CPU seconds. The course's models are
fitted to the public data, so these need a network or QCOG_DATA. Where scipy runs out of patience,
the number of people that it fitted is in brackets, and its time is scaled up to all of them.
"""

import argparse
import os
import re
import time
from itertools import takewhile

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TQDM_DISABLE"):
    os.environ[variable] = "1"

import numpy as np  # noqa: E402
from scipy.optimize import differential_evolution  # noqa: E402

from qcog_widgets import datasets, fitting, quantum  # noqa: E402

STAKES = np.array([[g, -lost] for g in (0.8, 1.2, 1.6, 2) for lost in (0.4, 1, 2)]).T
DISSONANCE = -np.array([[1, 0, 1, 0], [0, -1, 0, 1], [1, 0, -1, 0], [0, 1, 0, 1]]) / 2**0.5
BELIEFS = np.array([[1, 1, 0, 0], [0, 0, 1, 1], [0.5**0.5] * 4]).T / 2**0.5


# Plain functions, as a user would write them.
def dilemma(mu, gamma):
    payoff = np.kron(np.eye(2), [[mu, 1], [1, -mu]]) / np.hypot(1, mu)
    ends = quantum.unitary(payoff + gamma * DISSONANCE, np.pi / 2) @ BELIEFS
    defect = (abs(ends[::2]) ** 2).sum(axis=0)
    return np.column_stack([defect, 1 - defect])


def prospect(power, aversion, sensitivity, lapse):
    worth = STAKES[0] ** power - aversion * (-STAKES[1]) ** power
    take = lapse / 2 + (1 - lapse) / (1 + np.exp(-sensitivity * worth))
    return np.column_stack([take, 1 - take])


def order_effect(state, angle, phase):
    a = np.array([np.cos(state), np.sin(state) * np.exp(1j * phase)])
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return [(abs(first[:, None] * turn) ** 2).ravel() for first in (a, turn @ a)]


DILEMMA = fitting.Family("Dilemma", dilemma, {"mu": (-3, 3), "gamma": (-6, 6)})
PROSPECT = fitting.Family(
    "Prospect theory",
    prospect,
    {"power": (0.3, 1.5), "aversion": (0.5, 3), "sensitivity": (0, 5), "lapse": (0, 0.5)},
)
ORDER = fitting.Family(
    "Order effect", order_effect, {"state": (0, 1.57), "angle": (0, 1.57), "phase": (0, 3.14)}
)


def simulated(family, people, trials):
    random = np.random.default_rng(0)
    low, high = np.transpose(list(family.bounds.values()))
    chances = family.at_each(random.uniform(low, high, (people, len(low)))).clip(0)
    return random.multinomial(trials, chances / chances.sum(axis=-1, keepdims=True))


def cases(people):
    """(What it is, the family, the responses, whether they are counts.)"""
    for family in (DILEMMA, PROSPECT, ORDER):
        yield f"plain: {family.name}", family, simulated(family, people, 20), True
    studies = {
        "gamble": datasets.two_stage_gambles(),
        "dilemma": datasets.dilemma_trials(),
        "categorisation": datasets.categorisation_counts(),
        "judgments": datasets.election_judgments(),
        "judgment-samplers": datasets.election_judgments(),
        "causal-common-cause": datasets.causal_ratings().query("net == 'common cause'"),
    }
    for name, table in studies.items():
        experiment = fitting.read_experiment(name, table)
        responses, counted = experiment.responses[-people:], bool(experiment.design.answers)
        if name == "gamble":
            whole = experiment.families[0]
            plain = fitting.Family("Gamble", lambda f=whole, **values: f.at(values), whole.bounds)
            yield "plain: Gamble", plain, responses, True
        for family in experiment.families:
            yield f"{name}: {family.name}", family, responses, counted


def evolved(family, responses, counted, patience):
    """Log likelihoods by differential_evolution at its defaults, for as many as time allows."""
    names, end = list(family.bounds), time.process_time() + patience

    def predict(values):
        if family.vectorised:
            return family.predict(**dict(zip(names, values[:, None], strict=True)))[0]
        return family.predict(**dict(zip(names, values, strict=True)))

    def surprise(values, own):
        return -(own * np.log(np.maximum(predict(values), 1e-30))).sum()

    def squares(values, own):
        return np.nansum((own - predict(values)[:, None]) ** 2)

    def surprise_at_levels(values, own):
        chances = np.take_along_axis(predict(values), np.rint(100 * own).astype(int), axis=1)
        return -np.log(np.maximum(chances, 1e-30)).sum()

    bounds = list(family.bounds.values())
    cost = surprise if counted else surprise_at_levels if family.levels else squares
    people = takewhile(lambda _: time.process_time() < end, responses)
    least = np.array([differential_evolution(cost, bounds, (x,), seed=0).fun for x in people])
    if cost is not squares:
        return -least
    sizes = (~np.isnan(responses[: len(least)])).sum(axis=(1, 2))
    variance = np.maximum(least / sizes, 0.01**2 / 12)
    return -(sizes * np.log(2 * np.pi * variance) + least / variance) / 2


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def ours(family, responses, counted):
    fits = (fitting.fit_people if counted else fitting.fit_ratings)(family, responses)
    return np.array([fit.log_likelihood for fit in fits])


def speed(options):
    print("| Model | People | Ours, s | scipy, s | Times | Our lead in log likelihood ", end="")
    print("| People fitted better, worse |\n|---|---|---|---|---|---|---|")
    for name, *case in cases(options.people):
        if options.only in name:
            found, quick = timed(ours, *case)
            other, slow = timed(evolved, *case, options.patience)
            lead, slow = found[: len(other)] - other, slow * len(found) / len(other)
            people = len(found) if len(other) == len(found) else f"{len(found)} ({len(other)})"
            cells = name, people, f"{quick:.2f}", f"{slow:.1f}", f"{slow / quick:.1f}"
            tally = f"{(lead > 0.01).sum()}, {(lead < -0.01).sum()}"
            print("", *cells, f"{lead.sum():+.1f}", tally, "", sep=" | ", flush=True)


def growth(options):
    gamble = fitting.read_experiment("gamble", datasets.two_stage_gambles()).families[0]
    print("| Model | 100 people, s | 1,000 people, s |\n|---|---|---|")
    for family in (DILEMMA, gamble):
        seconds = [timed(ours, family, simulated(family, n, 20), True)[1] for n in (100, 1000)]
        print("", family.name, *(f"{each:.2f}" for each in seconds), "", sep=" | ", flush=True)


def coverage(options):
    print("| Model | Simulated people | Coverage of each parameter |\n|---|---|---|")
    for name, family, responses, counted in cases(options.people):
        # The samplers' intervals take seconds a person, so they are timed only when asked for.
        wanted = options.only or not family.levels
        if wanted and options.only in name and re.search("plain|uantum|rojection|4-D$", name):
            fits = (fitting.fit_people if counted else fitting.fit_ratings)(family, responses)
            shares = fitting.recover_parameters(fits, people=300).table()["coverage"]
            print("", name, 300, ", ".join(f"{x:.2f}" for x in shares), "", sep=" | ", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, growth, coverage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--people", type=int, default=100, help="at most this many in each case")
    parser.add_argument("--only", default="", help="only the cases with this in their name")
    parser.add_argument("--patience", type=float, default=30, help="seconds for scipy in each case")
    options = parser.parse_args()
    ours(DILEMMA, simulated(DILEMMA, 60, 20), True)  # Imports are not timed.
    for part in options.parts:
        parts[part](options)
        print()
