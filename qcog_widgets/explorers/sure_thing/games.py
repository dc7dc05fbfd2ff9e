"""The two tasks, for the reader to play before meeting any theory."""

from qcog_widgets.data.sure_thing import SHAFIR_TVERSKY, TVERSKY_SHAFIR, Study
from qcog_widgets.interaction import Choice, explorer
from qcog_widgets.scene import Bars, Scene, Table

_OPEN = "open"
_MOVES = {_OPEN: "Not played", "yes": "Defect", "no": "Cooperate"}
_BETS = {_OPEN: "Not played", "yes": "Gamble", "no": "Stop"}
# What the player ends with after each answer, in the two cases. The points are our own.
_POINTS = {"yes": ("30 points", "80 points"), "no": ("10 points", "60 points")}
_DOLLARS = {"yes": ("+$400 or +$100", "+$100 or −$200"), "no": ("+$200", "−$100")}


def _game(
    study: Study,
    names: dict[str, str],
    payoffs: dict[str, tuple[str, str]],
    answers: tuple[str, str, str],
) -> Scene:
    conditions = study.task.conditions
    rules = Table(
        "What you end with",
        ["You", *conditions[:2]],
        [[(names[answer], "data"), *cells] for answer, cells in payoffs.items()],
        weight=1.25,
    )
    rounds = []
    for number, case in enumerate((2, 0, 1), 1):
        answer, result = answers[case], "?"
        if answer != _OPEN:
            result = "wait and see" if case == 2 else payoffs[answer][case]
        move = "?" if answer == _OPEN else names[answer]
        rounds.append([f"{number}. {conditions[case]}", (move, "first"), result])
    people = Bars(f"People who {study.task.answer}", percent=True)
    for case in (2, 0, 1):
        people.bar(conditions[case], study.rates[case], "data", known=_OPEN not in answers)
    record = Table("Your rounds", ["Round", "You", "Result"], rounds)
    return Scene([rules, record], people, caption=_verdict(names, *answers))


def _verdict(names: dict[str, str], first: str, second: str, unknown: str) -> str:
    if _OPEN in (first, second, unknown):
        return "Play all three rounds, in order, to see what other people did."
    if first != second:
        return "The news changed your choice, so the sure-thing principle allows either in round 1."
    told = f"You chose “{names[first].lower()}” whatever the news"
    if first == unknown:
        return f"{told}, and also without it. You kept the sure-thing principle."
    return f"{told}, yet “{names[unknown].lower()}” without it. You broke the sure-thing principle."


@explorer(
    "Play the prisoner’s dilemma",
    unknown=Choice(_OPEN, "1. You are told nothing", options=_MOVES),
    defected=Choice(_OPEN, "2. The other has defected", options=_MOVES),
    cooperated=Choice(_OPEN, "3. The other has cooperated", options=_MOVES),
)
def dilemma(unknown: str, defected: str, cooperated: str) -> Scene:
    return _game(SHAFIR_TVERSKY, _MOVES, _POINTS, (defected, cooperated, unknown))


@explorer(
    "Play the two-stage gamble",
    unknown=Choice(_OPEN, "1. The first toss is hidden", options=_BETS),
    won=Choice(_OPEN, "2. You won $200", options=_BETS),
    lost=Choice(_OPEN, "3. You lost $100", options=_BETS),
)
def gamble(unknown: str, won: str, lost: str) -> Scene:
    return _game(TVERSKY_SHAFIR, _BETS, _DOLLARS, (won, lost, unknown))
