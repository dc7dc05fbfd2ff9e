"""The folder that a site is written to. A build replaces its own files and touches no others."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course import CourseError

# Lists the files that the last build wrote, and so marks the folder as ours.
MANIFEST = ".qcog-site"


def check(folder: Path) -> None:
    """Refuse anything but a new folder, an empty one, or a site that an earlier build made."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a new or empty folder.")
    if folder.exists() and any(folder.iterdir()) and not (folder / MANIFEST).is_file():
        raise CourseError(
            f"{folder} is not empty, and `qcog-widgets site` did not make it. "
            "Name a new or empty folder."
        )


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    """Put these files, in this order, in place of the last build's."""
    check(folder)
    manifest = folder / MANIFEST
    old = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    for name in files:
        if name not in old and (folder / name).exists():
            raise CourseError(f"{folder / name} is not from an earlier build. Move it, then retry.")
    folder.mkdir(parents=True, exist_ok=True)
    # Both builds are listed meanwhile, so that the next build can finish an interrupted one.
    _list(old | set(files), manifest)
    # Everything is written before anything is replaced, in case the disk fills.
    with TemporaryDirectory(dir=folder, prefix=".") as staging:
        for number, content in enumerate(files.values()):
            Path(staging, str(number)).write_bytes(content)
        for number, name in enumerate(files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(staging, str(number)).replace(folder / name)
    for name in old - set(files):
        _remove(folder.resolve(), name)
    _list(files, manifest)


def _list(names: Iterable[str], manifest: Path) -> None:
    manifest.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")


def _remove(folder: Path, name: str) -> None:
    file = (folder / name).resolve()
    if folder in file.parents and file.is_file():
        file.unlink()
        # The manifest keeps the site's own folder from being empty, so this stops there.
        with suppress(OSError):
            os.removedirs(file.parent)
