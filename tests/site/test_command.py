"""`qcog-widgets site` on small courses, with an empty file in place of Pyodide."""

import io
import subprocess
import sys
import zipfile
from contextlib import redirect_stdout

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from qcog_widgets.app.cli import main
from qcog_widgets.app.site import build


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "notebooks"
    folder.mkdir()
    write(folder / "index.ipynb", "# Welcome\n\n![A dot](dot.svg) ![Private](../private.svg)")
    for picture in (folder / "dot.svg", folder / "unused.svg", tmp_path / "private.svg"):
        picture.write_text("<svg/>")
    return folder


@pytest.fixture
def site(course, tmp_path, monkeypatch):
    """site(*options) builds into `site.folder`, and gives the exit code."""
    monkeypatch.setattr(build, "runtime", lambda cache: {"pyodide.js": b""})

    def run(*options):
        return main(["site", str(run.folder), "--notebooks", str(course), *options])

    run.folder = tmp_path / "site"
    return run


def write(path, prose, *code):
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose), *map(new_code_cell, code)]), path)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_exactly_the_files_that_pages_refer_to_are_published(site, course):
    names = ["a.jpeg", "b.JPG", "c.gif", "dot.svg", "papers/d e.pdf"]
    (course / "papers").mkdir()
    for name in names:
        (course / name).write_text(name)
    write(
        course / "01_one.ipynb", "![](a.jpeg) ![](./b.JPG) <img src='c.gif'> [](papers/d%20e.pdf)"
    )
    assert site() == 0
    published = {path.relative_to(site.folder).as_posix() for path in contents(site.folder)}
    ours = ("assets/", "python/", ".qcog-site", "service-worker.js", "index.html", "01_one.html")
    assert sorted(name for name in published if not name.startswith(ours)) == names


def test_dead_links_are_reported(site, course, capsys):
    good = "[](./index.ipynb#Welcome) [](#Café-&-co) [](index.ipynb#v=1&view=a) [](https://a.b/c)"
    write(course / "01.ipynb", f"# Café & co\n\n{good} [](02.ipynb) [](index.ipynb#Gone)")
    assert site() == 0
    assert [line for line in capsys.readouterr().out.splitlines() if "Dead" in line] == [
        "Dead link in index.ipynb: ../private.svg",
        "Dead link in 01.ipynb: 02.ipynb",
        "Dead link in 01.ipynb: index.ipynb#Gone",
    ]


def test_a_name_that_the_terminal_cannot_print_does_not_stop_the_build(site, course):
    write(course / "01.ipynb", "![](ψ.png)")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")) as terminal:
        assert site() == 0
    terminal.seek(0)
    assert r"Dead link in 01.ipynb: \u03c8.png" in terminal.read()


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_module_is_published_wherever_its_bytecode_is(site, course, monkeypatch, elsewhere):
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(course.parent / "bytecode") * elsewhere)
    (course / "mine.py").write_text("title = 'from beside the notebook'")
    subprocess.run([sys.executable, "-m", "py_compile", course / "mine.py"], check=True)
    own = "import qcog_widgets as q\nq.explorer(x=q.Slider(0.5))(lambda x: q.Scene(q.Bars()))()"
    write(course / "01.ipynb", "# One", "import mine", own)
    assert site() == 0
    assert "from beside the notebook" in (site.folder / "01.html").read_text("utf-8")


def test_the_browser_gets_the_package_up_to_the_explorers(site):
    site()
    names = zipfile.ZipFile(next(site.folder.glob("assets/*/course.zip"))).namelist()
    assert {"bridge.py", "qcog_widgets/quantum.py", "qcog_widgets/scene/svg.py"} < {*names}
    assert not [name for name in names if "/app/" in name or "/widgets/" in name]


def test_a_missing_tool_leaves_the_site_whole(site, tmp_path, monkeypatch, capsys):
    site()
    before = contents(site.folder)
    monkeypatch.undo()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert site("--cache", str(tmp_path / "cache")) == 1
    assert "needs npm, which is not on PATH" in capsys.readouterr().err
    assert contents(site.folder) == before


def test_a_failing_lesson_is_named_and_leaves_the_site_whole(site, course, capsys):
    site()
    before = contents(site.folder)
    write(course / "01_broken.ipynb", "# Broken", "one = 1", "one / 0")
    assert site() == 1
    assert "Code cell 2 of 01_broken.ipynb failed. ZeroDivisionError" in capsys.readouterr().err
    assert contents(site.folder) == before


def test_builds_repeat_exactly_and_text_stays_text(site, course):
    quiz = "Quiz('</script><b>Why?', {'<i>': 'Yes.', 'b': 'No.'})"
    imports = "from qcog_widgets import Quiz\nfrom qcog_widgets.explorers import conjunction"
    write(course / "01_one.ipynb", "# One", imports, quiz, "conjunction.linda()")
    assert site() == 0
    before = contents(site.folder)
    assert site() == 0
    assert contents(site.folder) == before
    html = before[site.folder / "01_one.html"].decode()
    assert "&lt;/script&gt;&lt;b&gt;Why?" in html and "<b>Why?" not in html


def test_someone_elses_folder_is_refused_before_any_work(course, capsys):
    assert main(["site", str(course)]) == 1
    said = capsys.readouterr()
    assert "did not make it" in said.err and not said.out


def test_bad_notebooks_and_addresses_are_explained(site, course, capsys):
    (course / "01_empty.ipynb").write_text("")
    assert site() == 1
    assert "01_empty.ipynb is not a notebook" in capsys.readouterr().err
    (course / "index.ipynb").unlink()
    assert site() == 1
    assert "no index.ipynb" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        site("--app-url", "example.org")
    assert "does not start with https://" in capsys.readouterr().err
