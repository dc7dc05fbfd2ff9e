"""The lecture keeps to its 90 minutes, and to the numbers in its pictures and its lessons."""

import ast
import re

import pytest

from qcog_widgets import Explorer
from qcog_widgets.app import deck
from qcog_widgets.app.course import NOTEBOOKS, read
from qcog_widgets.room.ready import READY

CELLS = read(NOTEBOOKS / "lecture.ipynb").cells
SLIDES = deck.slides(CELLS)[1:]
# Decimals, percentages, and whole numbers too large to be a step's or a lesson's.
NUMBER = re.compile(r"\d+\.\d+|\d+%|\d\d+")


def sources(slide, cell_type, notes=False):
    cells = [pair for part in slide.parts for pair in part]
    return [
        cell.source
        for kind, cell in cells
        if cell.cell_type == cell_type and (notes or kind != "notes")
    ]


@pytest.fixture(scope="module")
def described():
    """For each slide, the words and numbers in its planned scenes, or in its phones' story."""
    names, found = {}, []
    exec(CELLS[0].source, names)
    for slide in SLIDES:
        views = [eval(source, names) for source in sources(slide, "code")]
        scenes = [
            view.definition.scene(**values)
            for view in views
            if isinstance(view, Explorer)
            for _, values in view._spec["scenes"]
        ]
        code = " ".join(sources(slide, "code"))
        stories = [one.story for name, one in READY.items() if f'Vote("{name}")' in code]
        found.append(" ".join([*stories, *(scene.describe() for scene in scenes)]))
    return found


def test_every_slide_has_a_heading_notes_and_a_minute():
    minutes = [int(slide.minute) for slide in SLIDES]
    assert minutes == sorted(set(minutes)) and (minutes[0], minutes[-1]) == (0, 89)
    for slide in SLIDES:
        assert sources(slide, "markdown")[0].startswith("#")
        assert sources(slide, "markdown", notes=True) != sources(slide, "markdown")


def test_the_five_experiments_come_in_order_and_linda_is_asked_cold():
    votes = [
        (at, ast.parse(source).body[0].value.args[0])
        for at, slide in enumerate(SLIDES)
        for source in sources(slide, "code")
        if source.startswith("Vote(")
    ]
    named = [(at, vote.value) for at, vote in votes if isinstance(vote, ast.Constant)]
    assert [name for _, name in named] == ["linda", "order", "taxi", "markov", "dilemma"]
    assert named[0][0] == votes[0][0]
    earlier = " ".join(sum((sources(one, "markdown") for one in SLIDES[: votes[0][0] + 1]), []))
    assert not re.search("teller|fallacy|%", earlier)


def test_every_number_is_in_a_picture_close_by_or_in_the_lesson_last_cited(described):
    lessons = ""
    for at, slide in enumerate(SLIDES):
        words = " ".join(sources(slide, "markdown", notes=True))
        if cited := re.findall(r"\]\((\w+\.ipynb)\)", words):
            lessons = " ".join(c.source for name in cited for c in read(NOTEBOOKS / name).cells)
        known = NUMBER.findall(" ".join([lessons, *described[max(0, at - 1) : at + 1]]))
        missing = set(NUMBER.findall(re.sub(r"\]\(.*?\)", "", words))) - set(known)
        assert not missing, words[:60]
