"""The instructor's pack stays true to the lessons, the explorers and the data."""

import json
import re
import tomllib
import unicodedata
from html import unescape
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from urllib.parse import parse_qsl

import pytest
import yaml
from pypdf import PdfReader

from qcog_widgets import data, datasets
from qcog_widgets.app.course import NOTEBOOKS, lessons
from qcog_widgets.data import Source, Status
from qcog_widgets.explorers.catalogue import definitions
from tools import handouts

ROOT = Path(__file__).parent.parent
LESSONS = {lesson.name: lesson for lesson in lessons() if lesson.name[0].isdigit()}
LINK = re.compile(r"\[([^]]+)\]\(http://localhost:8866/voila/render/(\w+)\.ipynb#([^)]+)\)")


def read(page):
    return (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")


def sections(page):
    return dict(part.split("\n", 1) for part in read(page).split("\n## ")[1:])


def rows(text):
    """The cells of every table row that is not a heading."""
    lines = re.findall(r"(?m)^\|(?!-)(.*)\|$(?!\n\|-)", text)
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def minutes(text):
    return sum(int(row[0]) for row in rows(text))


def numbers(text):
    return set(re.findall(r"−?\d+(?:[.,]\d+)*", text))


def views(lesson):
    """A lesson's explorers, by the names that links give them."""
    cells = json.loads(LESSONS[lesson].path.read_bytes())["cells"]
    found = {}
    for cell in cells:
        call = re.fullmatch(r"(?s)(\w+\.(\w+))\((.*)\)", "".join(cell["source"]))
        if call and call[1] in (known := definitions(call[1])):
            key = re.search(r'key="(.+?)"', call[3])
            found[key[1] if key else call[2]] = known[call[1]]
    return found


def scene(label, lesson, fragment):
    fields = dict(parse_qsl(fragment))
    assert list(fields.items())[:-1] == [("v", "1"), ("preset", label)]
    return views(lesson)[fields["view"]].scene(label)


def test_the_seminar_has_four_meetings_of_two_hours():
    weeks = [text for heading, text in sections("seminar").items() if heading.startswith("Week")]
    assert [minutes(week) for week in weeks] == [120] * 4


def test_each_link_names_a_scene_that_shows_the_numbers_to_be_said():
    text = read("seminar")
    assert len(LINK.findall(text)) == text.count("](http") > 0
    for row in rows(text):
        shown = " ".join(scene(*link).describe() for link in LINK.findall(row[1]))
        if len(row) == 4:
            assert numbers(row[3]) <= numbers(shown), row[3]


@pytest.mark.parametrize("name", LESSONS)
def test_marking_notes_answer_each_exercise_with_the_lessons_own_numbers(name, prose):
    misconceptions, *notes = re.split(r"\n\d\. ", sections("teaching-notes")[LESSONS[name].title])
    exercises = prose(name).split("## Exercises")[1].split("## Recap")[0]
    titles = re.findall(r"\*\*\d\. (.+?)\*\*", exercises)
    assert rows(misconceptions)
    assert [note.startswith("†") for note in notes] == ["with code" in one for one in titles]
    assert numbers(" ".join(notes)) <= numbers(exercises)


def test_the_glossary_is_in_order_and_points_to_lessons_that_use_its_terms(prose):
    entries = rows(read("glossary"))
    terms = [term.lower() for term, _, _ in entries]
    assert terms == sorted(terms)
    texts = [prose(name).lower().replace("’", "'") for name in LESSONS]
    for term, _, lesson in entries:
        for word in term.lower().split(", "):
            assert word in texts[int(lesson) - 1], term


def test_the_page_of_sources_lists_every_source_as_the_code_has_it():
    sources = {
        (value.citation, value.status.name.title(), value.note)
        for module in iter_modules(data.__path__)
        for value in vars(import_module(f"{data.__name__}.{module.name}")).values()
        if isinstance(value, Source)
    }
    listed = [tuple(row[1:]) for row in rows(sections("data-sources")["Sources"])]
    assert sorted(listed) == sorted(sources)
    for status in Status:
        assert [status.name.title(), status.value.capitalize()] in rows(read("data-sources"))


def test_the_page_of_sources_says_how_far_each_reference_was_checked():
    listed = " ".join(sections("data-sources")["References"].split())
    cited = set()
    for path in NOTEBOOKS.rglob("[!.]*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            references = "".join(cell["source"]).partition("## References")[2]
            cited.update(re.findall(r"(?m)^- ([\w -]+), [^(\n]*\((\d{4})", references))
    assert len(cited) > 50
    assert not [one for one in cited if not re.search("{}[^;(]*\\([^)]*{}".format(*one), listed)]


def test_the_page_of_sources_credits_each_public_file():
    listed = sections("data-sources")["Participant-level files"]
    found = [one for one in vars(datasets).values() if isinstance(one, datasets.PublicFile)]
    for file in [*found, *datasets.WEATHER.values(), *datasets.CAUSAL.values()]:
        assert "/".join(file.address.split("/")[:2]) in listed


def test_the_citation_agrees_with_the_package():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (citation["version"], citation["license"]) == (project["version"], project["license"])
    assert citation["authors"][0]["name"] in (ROOT / "LICENSE").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", list(LESSONS)[:6])
def test_each_core_lesson_has_a_current_handout_of_one_page(name):
    def letters(text):
        return "".join(unicodedata.normalize("NFKC", text).split())

    assert set(handouts.FIGURES[name]) <= {view.full_name for view in views(name).values()}
    (page,) = PdfReader(handouts.FOLDER / f"{name}.pdf").pages
    body = handouts.handout(LESSONS[name]).split("</style>")[1]
    words = unescape(re.sub(r"<[^>]*>", "", body))
    assert letters(page.extract_text()) == letters(words), "Run python tools/handouts.py."
