"""Fetching, with a stand-in for npm. The browser tests use the real downloads."""

import hashlib
import sys
import zipfile
from dataclasses import replace

import pytest

from qcog_widgets.app.course import CourseError
from qcog_widgets.app.site import runtime

DOWNLOAD = replace(runtime.PYODIDE, sha256=hashlib.sha256(b"genuine").hexdigest())


@pytest.fixture
def npm(monkeypatch):
    """npm(code) makes that Python code the npm command."""

    def install(code):
        monkeypatch.setattr(runtime, "_command", lambda tool: [sys.executable, "-c", code])

    return install


def delivering(content):
    return f"open({DOWNLOAD.name!r}, 'w').write({content!r})"


def test_a_download_is_kept_and_not_fetched_again(npm, tmp_path):
    npm(delivering("genuine"))
    kept = runtime.fetch(DOWNLOAD, tmp_path)
    npm("raise SystemExit(1)")
    assert runtime.fetch(DOWNLOAD, tmp_path) == kept
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"genuine"]


def test_a_download_with_another_hash_is_refused_and_not_kept(npm, tmp_path):
    npm(delivering("altered"))
    with pytest.raises(CourseError, match="not the pinned pyodide"):
        runtime.fetch(DOWNLOAD, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_damaged_copy_in_the_cache_is_replaced(npm, tmp_path):
    (tmp_path / DOWNLOAD.name).write_bytes(b"genu")
    npm(delivering("genuine"))
    assert runtime.fetch(DOWNLOAD, tmp_path).read_bytes() == b"genuine"


def test_a_failed_download_passes_on_what_the_tool_said(npm, tmp_path):
    npm("raise SystemExit('npm error network unreachable')")
    with pytest.raises(CourseError, match=r"(?s)could not download pyodide.*network unreachable"):
        runtime.fetch(DOWNLOAD, tmp_path)


def test_a_missing_pip_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "find_spec", lambda name: None)
    with pytest.raises(CourseError, match="needs pip.*ensurepip"):
        runtime.fetch(runtime.NUMPY, tmp_path)


def test_the_compiled_runtime_is_reused_until_it_is_damaged(monkeypatch, tmp_path):
    compiled = []

    def compile(pyodide, numpy, archive):
        with zipfile.ZipFile(archive, "w") as bundle:
            bundle.writestr("pyodide.js", "genuine")
        compiled.append(archive)

    monkeypatch.setattr(runtime, "fetch", lambda download, cache: None)
    monkeypatch.setattr(runtime, "_compile", compile)
    assert runtime.runtime(tmp_path) == runtime.runtime(tmp_path) == {"pyodide.js": b"genuine"}
    [archive] = compiled
    for damaged in (b"", archive.read_bytes().replace(b"genuine", b"altered")):
        archive.write_bytes(damaged)
        assert runtime.runtime(tmp_path) == {"pyodide.js": b"genuine"}
