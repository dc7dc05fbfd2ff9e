"""What comes out: the command's results, the downloads, and nothing about any one person."""

import csv
import io
import json
import runpy
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from qcog_widgets.app.cli import main
from qcog_widgets.data.question_order import CLINTON_GORE, ROSE_JACKSON
from qcog_widgets.survey import SurveyError, analyse, analyse_counts, downloads, look_at

ARGUMENTS = ["--a", "Clinton", "--b", "6", "--order", "order", "--a-first", "AB", "--yes", "Yes"]
PERSONAL = ("Person", "person1", "example.org", "192.0.2")


@pytest.fixture
def export(rows, as_csv, tmp_path):
    path = tmp_path / "export.csv"
    path.write_bytes(as_csv([*rows, ["Zoë Person", "", "", "AB", "Ask Zoë Person", "No"]]))
    return path


def test_the_command_prints_json(export, counts, capsys):
    assert main(["analyse", str(export), *ARGUMENTS, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["counts"] == {"a_first": counts[0], "b_first": counts[1]}
    assert result["tests"]["qq"]["q"] == pytest.approx(10 / 30 - 9 / 30)
    assert result["tests"]["qq"]["method"] == "Fisher's exact test"
    assert result["tests"]["order_effect_a"]["difference"] == pytest.approx(18 / 30 - 14 / 30)
    assert (result["rows"]["total"], result["rows"]["kept"], result["rows"]["dropped"]) == (
        61,
        60,
        1,
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["missing.csv", *ARGUMENTS], "Cannot read missing.csv"),
        (["export.csv", "--a", "5", "--b", "6", "--yes", "Yes"], "No order is recorded"),
        (["export.csv"], '6 "Gore"\nA guess, for you to check: --a 5 --b 6 --order 4'),
        (["--counts", *"11110000"], "at least one person"),
        (["--counts", *"1111111", "-1"], "negative"),
        (["--counts", *"11111111", "--yes", "Yes"], "no options"),
    ],
)
def test_a_refusal_exits_with_its_reason(export, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(export.parent)
    assert main(["analyse", *arguments]) == 1
    printed = capsys.readouterr()
    assert not printed.out and reason in printed.err


def test_saved_files_repeat_the_analysis_and_name_nobody(export, counts, monkeypatch, capsys):
    monkeypatch.chdir(export.parent)
    assert main(["analyse", str(export), *ARGUMENTS, "--save", "out"]) == 0
    report = capsys.readouterr().out
    saved = {path.name: path.read_bytes() for path in (export.parent / "out").iterdir()}
    assert saved["figure.png"].startswith(b"\x89PNG") and saved["figure.pdf"].startswith(b"%PDF")
    assert b"1,62,an answer that is neither yes nor no" in saved["dropped_rows.csv"]
    assert b"Of 61 rows in the data, 1 was excluded" in saved["methods.txt"]
    everything = report.encode() + b"".join(saved.values())
    assert not any(detail.encode() in everything for detail in PERSONAL)

    for files in ([], [str(export)]):
        monkeypatch.setattr(sys, "argv", ["repeat_analysis.py", *files])
        assert runpy.run_path("out/repeat_analysis.py")["analysis"].counts == counts
    assert capsys.readouterr().out.endswith(report)
    assert main(["analyse", str(export), *ARGUMENTS, "--save", "out"]) == 1


@pytest.mark.parametrize("size", [4, 60])
@pytest.mark.parametrize("role", ["a", "b", "order"])
@pytest.mark.parametrize("column", [1, 2, 3])
def test_a_wrong_column_reveals_nobody(rows, options, as_csv, size, role, column):
    # Everybody twice, so that repetition alone cannot make a name pass for a category.
    data = as_csv([rows[0], *rows[1 : size + 1] * 2])
    with pytest.raises(SurveyError) as refusal:
        analyse(data, **options | {role: column})
    assert not any(detail in f"{refusal.value} {look_at(data)}" for detail in PERSONAL)


def test_names_under_any_heading_are_not_listed(rows, as_csv):
    overview = look_at(as_csv([["Who", "Reach", "From", *rows[0][3:]], *rows[1:], rows[1]]))
    assert [column.values for column in overview.columns[:3]] == [(), (), ()]


@pytest.mark.parametrize(
    "label",
    [
        "=1+1",
        "@SUM(A1)",
        "<script>alert(1)</script> & co",
        '"""\\\'); raise SystemExit #',
        r"$\frac{$ {x}",
    ],
)
def test_labels_stay_text(people, as_csv, counts, label, monkeypatch, tmp_path):
    data = as_csv([["order", label, "Gore"], *people])
    analysis = analyse(data, a=label, b=3, order=1, a_first="AB", yes="Yes")
    makers = downloads.offered(analysis)
    files = {name: makers[name]() for name in makers if not name.endswith(("png", "pdf"))}
    drawing = ElementTree.fromstring(files["figure.svg"])
    assert label in " ".join(drawing.itertext())
    assert {node.tag.split("}")[1] for node in drawing.iter()} == {"svg", "path", "text"}
    heading = next(csv.reader(io.StringIO(files["counts.csv"].decode("utf-8-sig"))))
    assert heading[1] == f"A: {label}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["repeat_analysis.py"])
    monkeypatch.setattr(type(analysis), "__repr__", lambda self: "")  # spares the fits
    exec(files["repeat_analysis.py"], names := {})
    assert (names["analysis"].names[0], names["analysis"].counts) == (label, counts)


def test_changing_a_result_changes_nothing_else(counts):
    analysis = analyse_counts(*counts)
    analysis.counts[0][0][0] = 99
    assert analysis.counts == counts


def test_the_published_fits():
    fits = {fit.name: fit.g_squared for fit in analyse_counts(*CLINTON_GORE.counts).fits}
    assert fits == pytest.approx(
        {
            "No order effect": 10.163132,
            "Classical repeat": 2.939432,
            "Real plane": 116.708678,
            "Complex plane": 71.150795,
            "Complex 3-D (third axis no-yes)": 0.484475,
            "Real 4-D": 0.011876,
        },
        abs=1e-4,
    )


def test_not_rejecting_is_never_called_support():
    analysis = analyse_counts(*CLINTON_GORE.counts)
    words = " ".join(f"{analysis} {analysis.methods()} {analysis.to_dict()}".lower().split())
    assert "qq equality is not rejected" in words
    assert not any(word in words for word in ("support", "confirm", "consistent", "satisfie"))
    assert "QQ equality is rejected" in analyse_counts(*ROSE_JACKSON.counts).methods()


@pytest.mark.parametrize(
    "cells",
    [
        [1, 0, 0, 0, 0, 0, 0, 1],
        [5, 0, 0, 0, 9, 0, 0, 0],
        [0, 4, 0, 0, 0, 0, 3, 0],
        [10**7, 1, 0, 0, 0, 0, 1, 10**7],
    ],
)
def test_extreme_counts_give_finite_results(cells):
    analysis = analyse_counts(*np.reshape(cells, (2, 2, 2)))
    json.dumps(analysis.to_dict(), allow_nan=False)
    assert "nan" not in f"{analysis} {analysis.methods()}"
