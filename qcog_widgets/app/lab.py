"""`qcog-widgets lab`: a copy of the notebooks to work in, opened in JupyterLab."""

import argparse
from pathlib import Path
from typing import Any

from . import NOTEBOOKS, WIDGET
from .cli import full_path

MANUAL = NOTEBOOKS.parent / "docs"
OPTIONS = [
    "--allow-root",  # as in most containers
    f"--ServerApp.kernel_websocket_connection_class={__package__}.kernels.PromptConnection",
    f"--FileContentsManager.pre_save_hook={__name__}.drop_widget_views",
    # Like the app, make no outside request.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=full_path,
        nargs="?",
        default="qcog-course",
        metavar="DIR",
        help="default: qcog-course; files that are there already are never replaced",
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: JupyterLab's")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def run(args: argparse.Namespace) -> int:
    folder = args.folder
    try:
        copied, differing = copy_course(folder)
    except OSError as error:
        raise ValueError(f"Cannot copy the notebooks to {folder}: {error.strerror}.") from None
    print(f"The notebooks are in {folder} (new files: {len(copied)}).", flush=True)
    if differing:
        names = ", ".join(map(str, differing))
        print(f"Kept your version of {names}. For a fresh copy, rename yours and run this again.")
    if args.copy_only:
        return 0

    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/index.ipynb",
        *OPTIONS,
    ]
    if args.port is not None:
        options += [f"--ServerApp.port={args.port}", "--ServerApp.port_retries=0"]
    if args.no_browser:
        options.append("--no-browser")
    LabApp.launch_instance(options)
    return 0


def copy_course(folder: Path, source: Path = NOTEBOOKS) -> tuple[list[Path], list[Path]]:
    """Copy what `folder` lacks. Returns the files copied, and those kept although they differ."""
    copied, differing = [], []
    originals = {path.relative_to(source): path for path in sorted(source.rglob("*"))}
    originals |= {Path("docs", path.name): path for path in sorted(MANUAL.glob("*.md"))}
    for name, original in originals.items():
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        target, content = folder / name, original.read_bytes()
        if name.suffix == ".ipynb":
            # The manual lies beside the notebooks' folder in a clone, and inside it here.
            content = content.replace(b"](../docs/", b"](docs/")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(content)
            copied.append(name)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                differing.append(name)
    return copied, differing


def drop_widget_views(model: dict[str, Any], **_: object) -> None:
    """Save a widget as its text alone. Its view would reopen as "model not found"."""
    if model["type"] != "notebook" or "widgets" in model["content"]["metadata"]:
        return
    for cell in model["content"]["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
