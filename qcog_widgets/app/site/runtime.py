"""Python for the browser: the pinned Pyodide and numpy, fetched, checked, compiled and cached."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ..course import CourseError

PRECOMPILE = Path(__file__).with_name("precompile.py")


@dataclass(frozen=True)
class Download:
    """A file, and the command that leaves it in the current folder."""

    name: str
    sha256: str
    tool: str
    arguments: tuple[str, ...]


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "npm",
    ("pack", "pyodide@314.0.8", "--ignore-scripts", "--fetch-retries=0"),
)
NUMPY = Download(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "pip",
    (
        *("download", "numpy==2.6.0", "--no-deps", "--only-binary=:all:", "--retries=1"),
        *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--implementation=cp"),
    ),
)

# Some web servers do not know that .mjs is JavaScript, and a browser then refuses to run it.
_SERVED_AS = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "compiled/python_stdlib.zip": "python_stdlib.zip",
    "compiled/numpy.zip": "numpy.zip",
}
_RUN_IN_PYODIDE = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.mountNodeFS("/package", ".");
python.FS.chdir("/package");
python.runPython(python.FS.readFile("precompile.py", { encoding: "utf8" }));
"""


def runtime(cache: Path) -> dict[str, bytes]:
    """Every file that the browser needs to run Python with numpy."""
    recipe = f"{PYODIDE.sha256} {NUMPY.sha256} {_SERVED_AS}".encode() + PRECOMPILE.read_bytes()
    archive = cache / f"runtime-{hashlib.sha256(recipe).hexdigest()[:16]}.zip"
    # A zip file's own checksums show if it is damaged.
    with suppress(OSError, zipfile.BadZipFile):
        return _unzip(archive)
    _compile(fetch(PYODIDE, cache), fetch(NUMPY, cache), archive)
    return _unzip(archive)


def _unzip(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def fetch(download: Download, cache: Path) -> Path:
    """The file in the cache, downloaded first unless it is there with the right hash."""
    kept = cache / download.name
    if _matches(kept, download.sha256):
        return kept
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        failure = f"{download.tool} could not download {download.name}. Is the network up?"
        _run(download.tool, download.arguments, Path(scratch), failure)
        arrived = Path(scratch, download.name)
        if not _matches(arrived, download.sha256):
            raise CourseError(
                f"What {download.tool} downloaded is not the pinned {download.name} "
                f"(SHA-256 {download.sha256}), so it was not used."
            )
        arrived.replace(kept)
    return kept


def _compile(pyodide: Path, numpy: Path, archive: Path) -> None:
    with tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
        package = Path(scratch, "package")
        with tarfile.open(pyodide) as tar:
            tar.extractall(scratch, filter="data")
        shutil.copy(numpy, package / "numpy.zip")
        shutil.copy(PRECOMPILE, package)
        # Only the browser's own version of Python can write its bytecode.
        failure = "Node.js could not run Pyodide. It needs Node.js 26 or later."
        (package / "run.mjs").write_text(_RUN_IN_PYODIDE)
        _run("node", ["run.mjs"], package, failure)
        with zipfile.ZipFile(Path(scratch, archive.name), "w") as bundle:
            for source, name in _SERVED_AS.items():
                bundle.write(package / source, name)
        Path(scratch, archive.name).replace(archive)


def _run(tool: str, arguments: Sequence[str], folder: Path, failure: str) -> None:
    done = subprocess.run(
        [*_command(tool), *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = "\n".join(f"  {line[:200]}" for line in done.stderr.strip().splitlines()[-8:])
        raise CourseError(f"{failure}\n{said}")


def _command(tool: str) -> list[str]:
    if tool == "pip":
        if find_spec("pip") is None:
            raise CourseError(
                f"The first build needs pip. Add it with `{sys.executable} -m ensurepip`."
            )
        return [sys.executable, "-m", "pip"]
    if path := shutil.which(tool):
        return [path]
    raise CourseError(f"The first build needs {tool}, which is not on PATH. Install Node.js 26+.")


def _matches(file: Path, sha256: str) -> bool:
    return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == sha256
