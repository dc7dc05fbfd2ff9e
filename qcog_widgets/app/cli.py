"""The `qcog-widgets` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from . import NOTEBOOKS

# Each is a module of this package, with `add_arguments(parser)` and `run(args) -> int`.
# It refuses by raising a ValueError that says why.
COMMANDS = {
    "serve": "open the course in a browser, with the code hidden",
    "lab": "copy the notebooks to a folder and open them in JupyterLab",
    "site": "build the course as a static web site",
    "analyse": "test a survey export for a question-order effect",
    "fit": "fit a design's rival models to each person in a file of trials",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="qcog-widgets",
        description="An interactive course on quantum-probability models of cognition.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command pays for its imports.
        if words[:1] == [name]:
            module = import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A label or a file's name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return args.run(args)
    except BrokenPipeError:
        # As in `analyse ... | head`: the reader has all that it wants.
        return 0
    except (ValueError, OSError) as error:
        print(f"qcog-widgets {words[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def full_path(text: str) -> Path:
    """No shell expands the ~ in `--option=~/folder`, and Windows' expand none."""
    return Path(text).expanduser().resolve()


def add_notebooks_argument(parser: argparse.ArgumentParser) -> None:
    about = "your own edition of the course; it needs an index.ipynb"
    parser.add_argument("--notebooks", type=full_path, default=NOTEBOOKS, metavar="DIR", help=about)


def check_edition(folder: Path) -> None:
    if not (folder / "index.ipynb").is_file():
        raise ValueError(f"{folder} has no index.ipynb.")
