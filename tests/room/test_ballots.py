"""Declaring a vote, counting its answers, storing them and exporting them."""

import csv
import io
import json
import shlex
import sqlite3
import subprocess
import zipfile
from collections import Counter
from contextlib import closing

import pytest

from benchmarks.harness import QCOG_WIDGETS
from qcog_widgets import Quiz
from qcog_widgets.room import Question, Vote
from qcog_widgets.room.ballot import Ballot
from qcog_widgets.room.exports import archive
from qcog_widgets.room.ready import DILEMMA, LINDA, MARKOV, ORDER, READY
from qcog_widgets.room.rehearsal import PEOPLE, simulated_answers
from qcog_widgets.room.store import FILE, Store
from qcog_widgets.room.tally import rows, tally

YES_NO = Question("Well?", ["Yes", "No"])
A, B = (Question(f"{name}?", ["yes", "no"], name) for name in ("Tea", "Coffee"))
# What version 1 stores. Later releases must open this as it stands.
VERSION_1 = """
PRAGMA user_version = 1;
CREATE TABLE classes (id TEXT PRIMARY KEY, number INTEGER NOT NULL, name TEXT NOT NULL,
    started TEXT NOT NULL);
CREATE TABLE ballots (id TEXT PRIMARY KEY, wording TEXT NOT NULL);
CREATE TABLE answers (ballot TEXT NOT NULL REFERENCES ballots,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, person TEXT NOT NULL,
    condition INTEGER NOT NULL, choices TEXT, PRIMARY KEY (ballot, class, person)) WITHOUT ROWID;
INSERT INTO classes VALUES ('c1', 1, 'Spring', '2027-01-04');
INSERT INTO ballots VALUES ('f8f991bfab4f0a61',
    '{"conditions": [{"name": "all", "questions": [{"name": "answer", "options": ["Yes", "No"],'
    || ' "text": "Well?"}]}], "name": "own", "story": ""}');
INSERT INTO answers VALUES ('f8f991bfab4f0a61', 'c1', 'a', 0, '[1]');
INSERT INTO answers VALUES ('f8f991bfab4f0a61', 'c1', 'b', 0, NULL);
"""


def fill(store, ballot, class_id, choose, people):
    """`choose(condition, person)` gives a person's choices."""
    with store.transaction():
        for person in range(people):
            condition, _ = store.seat(ballot, class_id, str(person))
            store.record(ballot, class_id, str(person), choose(condition, person))


def new_class(store, name):
    with store.transaction():
        return store.start_class(name)[0]


def exported(store, class_id, name):
    with zipfile.ZipFile(io.BytesIO(archive(store, class_id))) as files:
        [found] = [one for one in files.namelist() if one.startswith(name)]
        return list(csv.reader(io.StringIO(files.read(found).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: Vote("lynda"), "'linda', 'order'"),
        (lambda: Vote("linda", story="Another"), "alone"),
        (lambda: Vote("x", {}), "1 to 4 conditions"),
        (lambda: Vote("x", {"a": "Well?"}), "needs a Question"),
        (lambda: Vote("x", {1: YES_NO}), "condition's name"),
        (lambda: Vote("x", {"a": [YES_NO, A]}), "name of its own"),
        (lambda: Question("Well?", "yes"), "as a list"),
        (lambda: Question("Well?", [1, "1"]), "all different"),
        (lambda: Question("Well?", range(13)), "2 to 12"),
        (lambda: Question(" ", [1, 2]), "must be text"),
        (lambda: Question("Well?", [1, 2], "Class"), "exports use"),
        (lambda: Vote("x", {"a": Question("?", [f"{n}" + "語" * 99 for n in range(12)])}), "long"),
    ],
)
def test_a_faulty_declaration_says_why(declare, message):
    with pytest.raises(ValueError, match=message):
        declare()


def test_each_kind_of_vote_gets_its_picture():
    quiz = Quiz("How long?", {0.5: "That is the square.", 0.71: "Its square is half."}, 0.71)
    votes = [*map(Vote, READY), Vote(quiz), Vote("drinks", {"1": [A, B], "2": [B, A]})]
    votes.append(Vote("linda", {"mine": [A, B]}))
    pictures = [vote.children[1] for vote in votes]
    assert [one.definition.name for one in pictures] == [*READY, "poll", "order", "poll"]
    for vote, picture in zip(votes, pictures, strict=True):
        counts = tally(vote.ballot, simulated_answers(vote.ballot))
        heads = [
            sum(row) for row, kind in zip(counts, rows(vote.ballot), strict=True) if kind.heads
        ]
        assert sum(heads) == PEOPLE
        picture.update(counts=";".join(",".join(map(str, row)) for row in counts))
        assert "This class (60 people)" in picture.scene.describe()
    assert "✓ 0.71" in pictures[5].scene.describe()
    assert "Yes to Coffee" in pictures[6].scene.describe()


def test_answers_are_counted_by_question_whichever_came_first():
    # Yes and then no: to Clinton and Gore in one group, and to Gore and Clinton in the other.
    assert tally(ORDER, {(0, (0, 1)): 2, (1, (0, 1)): 3}) == [[0, 2, 0, 0], [0, 0, 3, 0]]
    fever, none, directions = tally(MARKOV, {(0, (9, 6)): 1, (1, (6, 9)): 2, (1, (7, 2)): 4})
    assert (fever[9], fever[2], none[6], none[7], directions) == (3, 4, 3, 4, [3, 0, 4])
    own = Ballot("own", {"two": [A, B], "one": YES_NO})
    assert tally(own, {(0, (0, 1)): 1, (1, (1,)): 5}) == [[1, 0], [0, 1], [0, 5]]


def test_assignment_is_balanced_at_every_size_but_not_predictable(tmp_path):
    store = Store(tmp_path)
    class_id, given = new_class(store, ""), []
    with store.transaction():
        for person in range(90):
            given.append(store.seat(DILEMMA, class_id, str(person))[0])
            sizes = [given.count(condition) for condition in range(3)]
            assert max(sizes) - min(sizes) <= 1
        assert [store.seat(DILEMMA, class_id, str(one))[0] for one in range(90)] == given
    assert len({tuple(given[at : at + 3]) for at in range(0, 90, 3)}) > 2


def test_a_full_vote_turns_newcomers_away(tmp_path, monkeypatch):
    monkeypatch.setattr("qcog_widgets.room.store.MOST_PEOPLE", 2)
    store = Store(tmp_path)
    class_id = new_class(store, "")
    fill(store, LINDA, class_id, lambda *_: [0], 2)
    assert store.seat(LINDA, class_id, "another") is None
    assert store.seat(LINDA, class_id, "0")[1]


def test_classes_pool_and_a_deleted_one_leaves_no_trace(tmp_path):
    store = Store(tmp_path)
    old, new = new_class(store, "Forgettable"), new_class(store, "Kept")
    fill(store, LINDA, old, lambda *_: [0], 4)
    fill(store, LINDA, new, lambda *_: [1], 2)
    assert tally(LINDA, store.answers(LINDA, new)) == [[0, 1], [0, 1]]
    assert tally(LINDA, store.answers(LINDA, None)) == [[2, 1], [2, 1]]
    # The same phones answered in both classes, and cannot be matched.
    assert len({row[0] for row in exported(store, None, "linda")[1:]}) == 6
    with store.transaction():
        store.delete_class(old)
        assert store.start_class("Kept")[1] == "Kept (2)"
    assert store.answers(LINDA, None).total() == 2
    assert old.encode() not in (tmp_path / FILE).read_bytes()


def test_version_1_opens_and_a_later_version_is_left_alone(tmp_path):
    own = Ballot("own", {"all": YES_NO})
    with sqlite3.connect(tmp_path / FILE) as database:
        database.executescript(VERSION_1)
    assert Store(tmp_path).answers(own, None) == Counter({(0, (1,)): 1})
    assert exported(Store(tmp_path), "c1", "own")[1:] == [["pa", "Spring", "all", "No"]]
    database.execute("PRAGMA user_version = 2")
    with pytest.raises(sqlite3.DatabaseError, match="later release"):
        Store(tmp_path)


@pytest.mark.parametrize("change", ["user_version = 0", "journal_mode = WAL"])
def test_a_file_that_another_tool_restored_or_saved_opens_and_stays_one_file(tmp_path, change):
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript(f"{VERSION_1} PRAGMA {change}")
    store = Store(tmp_path)
    new_class(store, "Autumn")
    assert [one["answers"] for one in store.classes()] == [0, 1]
    assert [path.name for path in tmp_path.iterdir()] == [FILE]


def test_the_ready_experiments_keep_the_wording_that_stored_answers_belong_to():
    assert [ballot.id for ballot in READY.values()] == [
        "70b1219f6d142908",
        "2e82aa328e7f240e",
        "b9ef09f94824c882",
        "2ab00c8700ae8fed",
        "b245635819cc88a6",
    ]


def test_text_in_an_export_stays_text(tmp_path):
    store = Store(tmp_path)
    ballot = Ballot("../=own", {"@all": Question("?", ["=1+1", "-2"], "+name")})
    fill(store, ballot, new_class(store, '=HYPERLINK("x");=2'), lambda _, person: [person], 2)
    heading, *people = exported(store, None, "own-")
    assert heading[3] == "'+name"
    assert {tuple(row[1:]) for row in people} == {
        ("'=HYPERLINK(\"x\");'=2", "'@all", answer) for answer in ("'=1+1", "-2")
    }


def test_the_commands_in_an_exports_readme_read_its_files(tmp_path):
    store = Store(tmp_path)
    class_id = new_class(store, "Spring")
    # In the order asked, most say yes and then no.
    fill(store, ORDER, class_id, lambda _, person: [int(person < 4), int(person >= 10)], 24)
    fill(store, DILEMMA, class_id, lambda condition, person: [int(person < 6 * condition)], 24)
    fill(store, MARKOV, class_id, lambda condition, person: [8 - person % 3, 7], 24)
    zipfile.ZipFile(io.BytesIO(archive(store, class_id))).extractall(tmp_path)
    notes = (tmp_path / "README.txt").read_text(encoding="utf-8").splitlines()
    commands = [shlex.split(line)[2:] for line in notes if line.startswith("Run: ")]
    assert [command[0] for command in commands] == ["analyse", "fit", "fit"]

    def run(*arguments):
        done = subprocess.run([QCOG_WIDGETS, *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    counts = json.loads(run(*commands[0], "--json"))["counts"]
    assert [sum(counts[order], []) for order in ("a_first", "b_first")] == tally(
        ORDER, store.answers(ORDER, class_id)
    )
    for command, model in zip(commands[1:], ("Quantum", "Plain net"), strict=True):
        assert model in run(*command, "--quick", "--jobs=1", f"--model={model}")
