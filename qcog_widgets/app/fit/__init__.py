"""`qcog-widgets fit`: a design's rival models, fitted to each person in a long table."""

import argparse
import textwrap
from itertools import count
from pathlib import Path

from qcog_widgets.app.fit.trials import read_trials
from qcog_widgets.fitting.designs import DESIGNS, read_experiment

# Past this many cells, other cores repay the second or two that they take to start.
_WORTH_SHARING = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.allow_abbrev = False
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = _designs_help()
    add = parser.add_argument
    add("design", choices=DESIGNS, metavar="DESIGN", help="one of those below")
    add("file", type=Path, metavar="FILE", help="CSV, TSV or xlsx, with a row for each trial")
    add(
        "--save", type=Path, metavar="DIR", help="the folder for results (default: FILE's name-fit)"
    )
    add(
        "--column",
        action="append",
        default=[],
        metavar="NAME=COL",
        help="a column that has another heading, as in person=subject; may be repeated",
    )
    add(
        "--scale",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="the ends of the rating scale (default: 0 1, or 0 100 for ratings with a %% sign)",
    )
    add("--missing", action="append", default=[], metavar="VALUE", help="a code for no response")
    add("--model", action="append", default=[], metavar="NAME", help="fit only these; repeat it")
    add("--quick", action="store_true", help="no intervals, held-out likelihood or Bayes factors")
    add("--recover", action="store_true", help="also test recovery, on 100 simulated people")
    add("--starts", type=int, metavar="N", help="descents for each person; more is surer")
    add("--seed", type=int, default=0, metavar="N")
    add("--jobs", type=int, metavar="N", help="how many cores to use (default: all, for long work)")
    add("--sheet", metavar="NAME", help="the workbook's sheet, if several hold a table")
    add("--header-row", type=int, metavar="ROW", help="the row of headings, if it is not found")
    add("--encoding", metavar="NAME", help="the text's encoding, if it is not recognised")


def _designs_help() -> str:
    lines = ["Every design needs a column `person`. The designs, and their other columns:"]
    for design in DESIGNS.values():
        last = {"count": "optional: how many trials the row stands for"}
        columns = {**design.columns, **(last if design.answers else {"rating": "a number"})}
        lines += ["", textwrap.fill(f"{design.name}: {design.summary}", 79)]
        for name, text in columns.items():
            lines.append(textwrap.fill(f"  {name}: {text}", 79, subsequent_indent=" " * 6))
    return "\n".join(lines)


def run(args: argparse.Namespace) -> int:
    if args.seed < 0 or args.jobs == 0 or (args.starts is not None and not 0 < args.starts <= 1000):
        raise ValueError("--seed cannot be negative, nor --jobs 0, and --starts is from 1 to 1000.")
    design = DESIGNS[args.design]
    options = {name: getattr(args, name) for name in ("sheet", "header_row", "encoding")}
    trials = read_trials(args.file, design, args.column, args.missing, args.scale, **options)
    experiment = read_experiment(design, trials.table, scale=trials.scale)
    families = [experiment.family(name) for name in args.model] or experiment.families
    # Nothing slow is loaded, and nothing is written, until the file has been accepted.
    from qcog_widgets.app.fit.results import Results

    results = Results(_new_folder(args.save, args.file), experiment)
    print(experiment, *trials.notes(experiment.people), sep="\n", end="\n\n", flush=True)
    long = experiment.responses.size > _WORTH_SHARING or families[0].levels is not None
    jobs = args.jobs or (-1 if long else 1)
    comparison = experiment.fit(*families, starts=args.starts, seed=args.seed, jobs=jobs)
    results.write(comparison, quick=args.quick, recover=args.recover, jobs=jobs)
    return 0


def _new_folder(chosen: Path | None, file: Path) -> Path:
    """Earlier results are never overwritten."""
    names = (Path(f"{file.stem}-fit{f'-{n}' * (n > 1)}") for n in count(1))
    try:
        folder = chosen or next(name for name in names if not name.exists())
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise ValueError(f"{folder} is not empty. Choose another folder (--save).")
    except OSError as error:
        raise ValueError(f"Cannot write to {error.filename}: {error.strerror}.") from None
    return folder
