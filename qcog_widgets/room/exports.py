"""A class's answers as CSV files in a zip, with a note of the commands that read them."""

import io
import re
import shlex
import zipfile
from collections.abc import Iterator, Sequence

from qcog_widgets.room.ballot import Answer, Ballot
from qcog_widgets.room.ready import DILEMMA, MARKOV, READY
from qcog_widgets.room.store import Store
from qcog_widgets.room.tally import is_order_pair
from qcog_widgets.spreadsheet import as_csv, inert

People = Sequence[tuple[str, str, Answer]]
_QUERIES = {"a fever": "E2|C=1,E1=1", "no fever": "E2|C=1,E1=0"}
_POOLED = (
    "One or two answers say little about a person, so the -by-class file has each class as its "
    "`person`, and the models are fitted to classes."
)


def archive(store: Store, class_id: str | None) -> bytes:
    """One class, or with None all of them."""
    notes = ["Answers collected with qcog-widgets. The format of these files is version 1."]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as files:
        for ballot in store.ballots():
            if not (people := store.people(ballot, class_id)):
                continue
            stem = _stem(ballot)
            files.writestr(f"{stem}.csv", as_csv(_by_person(ballot, people)))
            notes += ["", f"{stem}.csv", *_wording(ballot)]
            if is_order_pair(ballot):
                a, b = (question.name for question in ballot.questions[0])
                design = ["--a", inert(a), "--b", inert(b), "--order=order", "--a-first=AB"]
                design += ["--yes=yes", "--no=no"]
                notes.append(f"Run: qcog-widgets analyse {stem}.csv {shlex.join(design)}")
            elif ballot.id in (DILEMMA.id, MARKOV.id):
                files.writestr(f"{stem}-by-class.csv", as_csv(_by_class(ballot, people)))
                rivals = "dilemma" if ballot.id == DILEMMA.id else "causal-common-cause"
                notes += [f"Run: qcog-widgets fit {rivals} {stem}-by-class.csv", _POOLED]
        files.writestr("README.txt", "\n".join(notes) + "\n")
    return content.getvalue()


def _stem(ballot: Ballot) -> str:
    if ballot.name in READY and READY[ballot.name].id == ballot.id:
        return ballot.name
    return "-".join([*re.findall("[a-z0-9]+", ballot.name.lower())[:6], ballot.id[:6]])


def _by_person(ballot: Ballot, people: People) -> Iterator[Sequence[str]]:
    names = list(dict.fromkeys(one.name for asked in ballot.questions for one in asked))
    ordered = is_order_pair(ballot)
    yield ["person", "class", "order" if ordered else "condition", *names]
    for class_name, person, answer in people:
        condition = (("AB", "BA") if ordered else ballot.conditions)[answer[0]]
        said = _said(ballot, answer)
        # The letter keeps a spreadsheet from reading "12e34" as a number.
        yield [f"p{person}", class_name, condition, *(said.get(name, "") for name in names)]


def _by_class(ballot: Ballot, people: People) -> Iterator[Sequence[str]]:
    is_dilemma = ballot.id == DILEMMA.id
    yield ["person", "condition", "choice"] if is_dilemma else ["person", "query", "rating"]
    for class_name, _, answer in people:
        for name, option in _said(ballot, answer).items():
            yield [
                class_name,
                ballot.conditions[answer[0]] if is_dilemma else _QUERIES[name],
                option,
            ]


def _said(ballot: Ballot, answer: Answer) -> dict[str, str]:
    condition, choices = answer
    asked = zip(ballot.questions[condition], choices, strict=True)
    return {question.name: question.options[choice] for question, choice in asked}


def _wording(ballot: Ballot) -> Iterator[str]:
    yield from filter(None, [ballot.story])
    for condition, asked in zip(ballot.conditions, ballot.questions, strict=True):
        for question in asked:
            options = " / ".join(question.options)
            yield f"  [{condition}] {question.name}: {question.text} ({options})"
