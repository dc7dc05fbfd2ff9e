"""A simulated class, for rehearsing. Its answers are made afresh each time, and never stored."""

import random
from collections import Counter

from qcog_widgets.data.causal import COMMON_CAUSE
from qcog_widgets.data.conjunction import FREQUENCY_STUDIES, TWO_OPTIONS
from qcog_widgets.data.question_order import CLINTON_GORE
from qcog_widgets.data.sure_thing import SHAFIR_TVERSKY
from qcog_widgets.explorers.room.markov import published_ratings
from qcog_widgets.room import ready
from qcog_widgets.room.ballot import Answer, Ballot

PEOPLE = 60
# Invented: the published study gives only the commonest answer.
_TAXI_WEIGHTS = (0, 2, 2, 1, 2, 1, 1, 2, 9, 0, 0)


def simulated_answers(ballot: Ballot) -> Counter[Answer]:
    """Drawn from the published study if there is one, and otherwise evenly."""
    rng = random.Random(ballot.id)
    conditions = (person % len(ballot.conditions) for person in range(PEOPLE))
    return Counter((condition, _choices(ballot, condition, rng)) for condition in conditions)


def _choices(ballot: Ballot, condition: int, rng: random.Random) -> tuple[int, ...]:
    match ballot.id:
        case ready.LINDA.id:
            study = (TWO_OPTIONS, FREQUENCY_STUDIES[1])[condition]
            return (int(rng.random() < study.fallacy_rate),)
        case ready.TAXI.id:
            return tuple(rng.choices(range(11), _TAXI_WEIGHTS))
        case ready.DILEMMA.id:
            return (int(rng.random() > SHAFIR_TVERSKY.rates[condition]),)
        case ready.ORDER.id:
            yes, no = CLINTON_GORE.counts[condition]
            a, b = divmod(rng.choices(range(4), [*yes, *no])[0], 2)
        case ready.MARKOV.id:
            people = COMMON_CAUSE.people
            percents = [rng.gauss(one.mean, one.error * people**0.5) for one in published_ratings()]
            a, b = (min(10, max(0, round(percent / 10))) for percent in percents)
        case _:
            return tuple(rng.randrange(len(one.options)) for one in ballot.questions[condition])
    return (b, a) if condition else (a, b)
