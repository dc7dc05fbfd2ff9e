"""`qcog-widgets analyse`: the question-order analysis of a survey export."""

import argparse
import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from qcog_widgets.survey import Plan, SurveyError, analyse, analyse_counts, look_at
from qcog_widgets.survey.labels import quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # With --a and --a-first side by side, a shortened option could silently mean another.
    parser.allow_abbrev = False
    parser.epilog = (
        "A COL is a heading, or a position counted from 1. Repeat a VALUE option to give several "
        "values. Example: qcog-widgets analyse poll.csv --a Q1 --b Q2 --order order "
        "--a-first AB --yes Yes"
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="CSV, TSV, xlsx or a zip of one"
    )
    source.add_argument(
        "--counts",
        nargs=8,
        type=int,
        metavar="N",
        help="eight counts in place of a file: A yes B yes, A yes B no, A no B yes, A no B no "
        "for the A-first group, then the same four for the B-first group",
    )
    parser.add_argument(
        "--b-first-file", type=Path, metavar="FILE", help="the B-first group, if FILE had A first"
    )
    for option in fields(Plan):
        kind = option.metadata["kind"]
        settings: dict[str, Any] = {
            "SWITCH": {"action": "store_true", "default": None},
            "VALUE": {"action": "append", "metavar": kind},
            "NUMBER": {"type": float, "metavar": kind},
            "ROW": {"type": int, "metavar": kind},
        }.get(kind, {"metavar": kind})
        parser.add_argument(_flag(option.name), help=option.metadata["help"], **settings)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument(
        "--save",
        type=Path,
        metavar="DIR",
        help="also write the counts, figure, methods paragraph and script into this folder",
    )


def run(args: argparse.Namespace) -> int:
    options = {o.name: value for o in fields(Plan) if (value := getattr(args, o.name)) is not None}
    if args.counts is None:
        if not Plan(**options).columns():
            raise SurveyError(_which_columns(args.file, options))
        analysis = analyse(args.file, args.b_first_file, **options)
    elif args.b_first_file or set(options) - {"a_name", "b_name"}:
        raise SurveyError("Typed counts (--counts) take no options for reading a file.")
    else:
        n = args.counts
        analysis = analyse_counts([n[0:2], n[2:4]], [n[4:6], n[6:8]], **options)
    if args.save:
        _save(analysis.files(), args.save)
    print(json.dumps(analysis.to_dict(), indent=2, allow_nan=False) if args.json else analysis)
    return 0


def _which_columns(file: Path, options: dict[str, Any]) -> str:
    """The page shows a file's columns before it asks for them, and so does the command."""
    reading = {name: options[name] for name in {"sheet", "header_row", "encoding"} & {*options}}
    overview = look_at(file, **reading)
    lines = ["Say which columns hold the questions and the order; --help lists the ways."]
    lines += [f"{column.position:4} {quoted(column.heading)}" for column in overview.columns[:200]]
    # Only positions: a label from the file could mean something to the shell that it is pasted in.
    guess = [f"{_flag(role)} {at}" for role, at in overview.suggestion.items() if type(at) is int]
    return "\n".join(lines + [f"A guess, for you to check: {' '.join(guess)}"] * bool(guess))


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _save(files: dict[str, bytes], folder: Path) -> None:
    if taken := [name for name in files if (folder / name).exists()]:
        raise SurveyError(f"{folder} already holds {taken[0]}. Choose another folder (--save).")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise SurveyError(f"Cannot write to {folder}: {error.strerror}.") from None
