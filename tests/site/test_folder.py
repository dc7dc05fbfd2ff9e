import pytest

from qcog_widgets.app.course import CourseError
from qcog_widgets.app.site.folder import MANIFEST, publish


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    publish({"index.html": b"old", "gone.html": b"", "assets/1/a.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    publish({"index.html": b"new", "assets/2/a.js": b""}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"new", "assets/2/a.js": b"", "CNAME": b"mine"}
    assert not (tmp_path / "assets" / "1").exists()


def test_a_folder_made_by_someone_else_is_refused(tmp_path):
    (tmp_path / "thesis.tex").write_bytes(b"years of work")
    with pytest.raises(CourseError, match="did not make it"):
        publish({"index.html": b""}, tmp_path)
    with pytest.raises(CourseError, match="is a file"):
        publish({"index.html": b""}, tmp_path / "thesis.tex")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_file_added_by_hand_is_not_overwritten(tmp_path):
    publish({"index.html": b"old"}, tmp_path)
    (tmp_path / "notes.html").write_bytes(b"mine")
    with pytest.raises(CourseError, match="notes.html is not from an earlier build"):
        publish({"index.html": b"new", "notes.html": b""}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"old", "notes.html": b"mine"}


def test_a_damaged_manifest_removes_nothing_outside_the_folder(tmp_path):
    site = tmp_path / "site"
    publish({"index.html": b""}, site)
    (tmp_path / "beside").write_bytes(b"mine")
    (site / MANIFEST).write_text(f"index.html\n../beside\n{tmp_path / 'beside'}\n\n")
    publish({"index.html": b"new"}, site)
    assert contents(tmp_path) == {"site/index.html": b"new", "beside": b"mine"}


def test_a_failure_while_writing_leaves_the_earlier_site(tmp_path):
    publish({"a.html": b"old", "b.html": b"old"}, tmp_path)
    with pytest.raises(TypeError):
        publish({"a.html": b"new", "b.html": None}, tmp_path)
    assert contents(tmp_path) == {"a.html": b"old", "b.html": b"old"}
