"""A question about a three-variable net, as an experimenter writes it: "C1|E=1,C2=0"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from qcog_widgets.models.bayes_net import BayesNet
from qcog_widgets.models.causal.structures import HUBS, parents
from qcog_widgets.models.quantum_net import QuantumNet

# Papers disagree on which of X, Y and Z is the cause, so written queries name each by its role.
_ROLES: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "chain": {"X": ("C",), "Y": ("M",), "Z": ("E",)},
    "common cause": {"X": ("C",), "Y": ("E1", "EA"), "Z": ("E2", "EB")},
    "common effect": {"X": ("C1", "CA"), "Y": ("C2", "CB"), "Z": ("E",)},
}
Fact = tuple[str, bool]


@dataclass(frozen=True)
class Query:
    """The chance of the `target` fact, given up to two others about X, Y and Z.

    Unless they are `ordered`, the given facts were shown together.
    """

    structure: str
    target: Fact
    given: tuple[Fact, ...] = ()
    ordered: bool = False

    def __post_init__(self) -> None:
        names, facts = parents(self.structure), [self.target, *self.given]
        for name, value in facts:
            if name not in names or value not in (True, False):
                raise ValueError(f"A fact is X, Y or Z with True or False, not {(name, value)}.")
        if len(dict(facts)) < len(facts):
            raise ValueError(f"The query {self} names a variable twice.")
        # One spelling for each query, so that equal questions are equal.
        object.__setattr__(self, "ordered", self.ordered and len(self.given) > 1)
        object.__setattr__(self, "given", tuple(self.given if self.ordered else sorted(self.given)))

    def __str__(self) -> str:
        roles = _ROLES[self.structure]
        target, *given = (f"{roles[name][0]}={int(on)}" for name, on in (self.target, *self.given))
        facts = (" then " if self.ordered else ",").join(given)
        return target.removesuffix("=1") + (f"|{facts}" if facts else "")

    @property
    def orders(self) -> tuple["Query", "Query"]:
        """The facts in turn: with any about the hub last, and reversed. One that is set stays."""
        if self.ordered:
            return self, self
        given = tuple(sorted(self.given, key=lambda fact: fact[0] == HUBS[self.structure]))
        return replace(self, given=given, ordered=True), replace(
            self, given=given[::-1], ordered=True
        )

    @property
    def needs_an_order(self) -> bool:
        """Whether a fact about the hub and another were shown together, so that either may lead."""
        return len(self.given) == 2 and not self.ordered and self.target[0] != HUBS[self.structure]

    def chance(self, net: BayesNet | QuantumNet) -> float:
        """The answer of a net on X, Y and Z, which hears the facts as listed."""
        return net.probability(dict([self.target]), dict(self.given))


def ask(structure: str, target: str, given: Mapping[str, bool], ordered: bool = False) -> Query:
    """The query whether X, Y or Z is present."""
    return Query(structure, (target, True), tuple(given.items()), ordered)


def variables(structure: str) -> str:
    """The names that written queries give to a net's variables."""
    parents(structure)
    return "{}, {} and {}".format(*(names[0] for names in _ROLES[structure].values()))


def read_query(structure: str, query: str) -> Query:
    """A comma joins facts that were shown together, and "then" facts that came in turn."""
    advice = (
        f"A {structure} has the variables {variables(structure)}. Write the one that was rated, "
        f"then | and any facts, as in {ask(structure, 'Z', {'X': True, 'Y': False})}; "
        "put “then” in place of the comma if they came in turn."
    )
    letters = {role: name for name, roles in _ROLES[structure].items() for role in roles}

    def fact(text: str) -> Fact:
        found = re.fullmatch(r"\s*(\w+)\s*(?:=\s*([01])\s*)?", text)
        if not found or found[1] not in letters:
            raise ValueError(f"{query!r} is not a query. {advice}")
        return letters[found[1]], found[2] != "0"

    text = str(query).strip().upper()
    if wrapped := re.fullmatch(r"P\s*\((.*)\)", text):
        text = wrapped[1]
    target, bar, given = text.partition("|")
    facts = re.split(r",?\s*\bTHEN\b|,", given) if bar else []
    return Query(structure, fact(target), tuple(map(fact, facts)), "THEN" in given)


def markov_pair(structure: str) -> tuple[Query, Query]:
    """One end given its parents and then the other end, present or absent: irrelevant news."""
    other, target = (name for name in "XYZ" if name != HUBS[structure])
    known = dict.fromkeys(parents(structure)[target], True)
    present, absent = ({**known, other: value} for value in (True, False))
    return ask(structure, target, present, True), ask(structure, target, absent, True)


def order_pair(structure: str) -> tuple[Query, Query]:
    """The same two facts, with the favourable one last, then first: a fall is recency."""
    last, first = {"Y": False, "X": True}, {"X": True, "Y": False}
    return ask(structure, "Z", last, True), ask(structure, "Z", first, True)


# A cause given its effect, and then given a rival cause too. A fall between them is discounting.
DISCOUNTING = read_query("common effect", "C2|E"), read_query("common effect", "C2|E then C1")
