"""The `qcog-widgets` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from .course import CourseError

# Each is a module of this package, with `add_arguments(parser)` and `run(args) -> int`.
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
    try:
        return args.run(args)
    except BrokenPipeError:
        # As in `analyse ... | head`: the reader has all that it wants.
        return 0
    except (CourseError, OSError) as error:
        print(f"qcog-widgets {words[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
