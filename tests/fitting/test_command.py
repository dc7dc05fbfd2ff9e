import csv
import os
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from pytest import approx

from qcog_widgets import datasets, fitting
from qcog_widgets.app.cli import main
from qcog_widgets.app.fit.trials import read_trials

TOLD = {"defects": "DDDC", "cooperates": "DDCD", "unknown": "DCCD"}
MOVES = {"D": "defect", "C": "cooperate"}
GAMES = [["person", "condition", "choice"]] + [
    [person, told, MOVES[move]]
    for shift, person in enumerate(["1", "=2+3", "$a^$"])
    for told, moves in TOLD.items()
    for move in moves[shift:]
]
RATINGS = [["person", "query", "rating"]] + [
    [person, query, rating]
    for person in ("1", "2")
    for query, rating in [("A", "0.7"), ("B", "0.25"), ("A and B", "0.35"), ("A or B", "1")]
]


def save(path, rows, delimiter=",", encoding="utf-8"):
    with Path(path).open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def experiment(path, design="judgments", columns=(), missing=(), scale=None):
    trials = read_trials(Path(path), fitting.DESIGNS[design], columns, missing, scale)
    found = fitting.read_experiment(design, trials.table, scale=trials.scale)
    return found.people, found.conditions, found.responses.round(9).tolist()


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_whole_job_agrees_with_python_and_keeps_labels_as_text(capsys):
    assert main(["fit", "dilemma", save("games.csv", GAMES)]) == 0
    assert "Bayes factor for" in capsys.readouterr().out
    pictures = ["intervals", "predictions", "preferences", "surface"]
    assert {path.name for path in Path("games-fit").iterdir()} == {
        *("people.csv", "comparison.csv", "other_optima.csv", "methods.txt"),
        *(f"{name}.{kind}" for name in pictures for kind in ("png", "pdf")),
    }
    written = pd.read_csv("games-fit/people.csv").query("model == 'Quantum'")
    assert written["person"].tolist() == ["1", "'=2+3", "$a^$"]
    table = pd.DataFrame(GAMES[1:], columns=GAMES[0])
    direct = fitting.read_experiment("dilemma", table).fit("quantum")["Quantum"]
    for column in ("aic", "gamma", "gamma_low"):
        assert written[column].tolist() == approx(direct.table(intervals=True)[column].tolist())
    assert "N = 3; 27 choices" in Path("games-fit/methods.txt").read_text(encoding="utf-8")


def test_earlier_results_are_never_overwritten(capsys):
    Path("games-fit").mkdir()
    Path("games-fit/people.csv").write_text("mine")
    command = ["fit", "dilemma", save("games.csv", GAMES), "--quick", "--model", "markov"]
    assert main([*command, "--save", "games-fit"]) == 1
    assert "not empty" in capsys.readouterr().err
    assert main([*command, "--recover"]) == 0
    assert Path("games-fit/people.csv").read_text() == "mine"
    assert Path("games-fit-2/parameter_recovery.csv").exists()


def test_a_file_as_people_save_it_reads_as_the_clean_one():
    clean = experiment(save("clean.csv", RATINGS))
    commas = [[p, f" {q.upper()} ", r.replace(".", ",")] for p, q, r in RATINGS[1:]]
    untidy = [["My study"], [], ["Person", "QUERY", "Rating"], *commas[:4], [], RATINGS[0]]
    untidy += [*commas[4:], ["2", "B", "NA"], ["3", "A", "-99"]]
    assert experiment(save("untidy.csv", untidy, ";", "utf-16"), missing=["-99"]) == clean
    signs = [[q, f"{float(r):.0%}", p] for p, q, r in RATINGS[1:]]
    save("signs.tsv", [["query", "answer", "id"], *signs], "\t")
    assert experiment("signs.tsv", columns=["person=id", "rating=2"]) == clean
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, RATINGS[0])
        for row, (person, query, rating) in enumerate(RATINGS[1:], start=1):
            sheet.write_row(row, 0, [int(person), query, 1 + 6 * float(rating)])
    assert experiment("book.xlsx", scale=(1, 7)) == clean


def test_an_address_is_not_used_as_a_label():
    rows = [[f"p{p}@example.org" if p.isdigit() else p, *rest] for p, *rest in RATINGS]
    assert experiment(save("mail.csv", rows))[0] == ("first in row 2", "first in row 6")


@pytest.mark.parametrize(
    ("row", "options", "cause"),
    [
        (["1", "A", "70"], [], "run from 0.25 to 70 (row 10)"),
        (["1", "A", "170"], ["--scale", "0", "100"], "Row 10 has a rating of 170"),
        (["1", "A", "0.5"], ["--scale", "0", "100"], "No rating is above 1"),
        (["1", "A", "-9"], [], "Row 10 has a rating of -9"),
        (["1", "A", "50%"], [], "Row 10 has a rating with a % sign"),
        (["1", "A", "likely"], [], 'Row 10: the rating "likely" is not a number'),
        (["1", "A", "inf"], [], "not a number"),
        (["1", "A and", "0.5"], [], "Row 10: "),
        (["", "A", "0.5"], [], "Row 10 has a response but no person"),
        (["#N/A", "A", "0.5"], [], "marks a missing value"),
        (["01", "A", "0.5"], [], '"1" in row 2 and "01" in row 10'),
        (["1", "A", "0", "5"], [], "Row 10 has more cells"),
        (["1", "A", "0.5"], ["--column", "person=subject"], 'no column "subject"'),
        (["1", "A", "0.5"], ["--column=person=a", "--column=query=b"], "=COL --column query=COL"),
        (["1", "A", "0.5"], ["--column", "age=3"], "NAME is one of"),
        (["1", "A", "0.5"], ["--model", "Oracle"], 'no model "Oracle"'),
    ],
)
def test_bad_input_is_refused_with_its_place_and_nothing_is_written(row, options, cause, capsys):
    assert main(["fit", "judgments", save("bad.csv", [*RATINGS, row]), *options]) == 1
    assert cause in capsys.readouterr().err
    assert list(Path().iterdir()) == [Path("bad.csv")]


def test_an_amount_that_could_be_thousands_is_refused():
    rows = [["person", "gain", "loss", "first", "final"], ["1", "1,000", "500", "won", "take"]]
    with pytest.raises(ValueError, match="Row 2: the gain .* thousands or a decimal"):
        experiment(save("bets.csv", rows), "gamble")


@pytest.mark.skipif(not os.environ.get("QCOG_DATA"), reason="QCOG_DATA names no public data")
def test_barkans_players_from_a_file():
    datasets.two_stage_gambles().to_csv("barkan.csv", index=False)
    assert main(["fit", "gamble", "barkan.csv", "--quick", "--jobs", "1"]) == 0
    totals = pd.read_csv("barkan-fit/people.csv").groupby("model")["log_likelihood"].sum()
    assert totals["Quantum"] > -3498.8  # The authors' own grid.
