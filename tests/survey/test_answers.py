"""Only a no is counted as no, and a scale is cut only where the user says."""

import numpy as np
import pytest

from qcog_widgets.models.question_order import qq_test
from qcog_widgets.survey import CutNeeded, SurveyError, analyse, look_at

COLUMNS = {"order": 1, "a": 2, "b": 3, "a_first": "AB"}


@pytest.fixture
def export(people, as_csv):
    def write(yes="Yes", no="No", extra=()):
        words = {"Yes": yes, "No": no}
        rows = [[order, words[a], words[b]] for order, a, b in people]
        return as_csv([["order", "x", "y"], *rows, *(["AB", yes, cell] for cell in extra)])

    return write


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("Y", "N"),
        ("1", "0"),
        ("1", "2"),
        ("2", "1"),
        ("Honest", "Dishonest"),
        ("Accept", "Decline"),
    ],
)
def test_no_is_inferred_only_from_real_answers(export, counts, yes, no):
    extra = ["", " ", "Don’t know", "not sure", "N/A", "No opinion", "9 - Don't know", "-99"]
    analysis = analyse(export(yes, no, extra), **COLUMNS, yes=yes)
    assert analysis.counts == counts
    assert sorted(analysis.origin.rows.dropped.values()) == [1, 2, 5]
    assert analysis.origin.rows.total == 60 + len(extra)


def test_maybe_is_neither(export, counts):
    analysis = analyse(export(extra=["Maybe"] * 9), **COLUMNS, yes="Yes")
    assert analysis.counts == counts
    assert analysis.origin.rows.dropped == {"an answer that is neither yes nor no": 9}


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (("Yes", "No", ["Yes, a lot"]), {"yes": "Yes"}, "which answers mean no"),
        (("Yes", "No", ["Y"]), {"yes": "Yes"}, "which answers mean no"),
        (("Good", "Bad", ["Never met him"] * 4), {"yes": "Good"}, "which answers mean no"),
        (("1", "2", ["9"]), {"yes": "1"}, "which answers mean no"),
        (("1", "3", []), {"yes": "1"}, "which answers mean no"),
        (("Yes", "No", []), {"yes": "Ja"}, 'Nobody gave.*"Yes"'),
        (("Yes", "No", []), {}, "which answers mean yes"),
        (("Yes", "No", []), {"yes": "Yes", "no": "Noo"}, "not the yes and no expected"),
        (("Yes", "Nope", []), {"yes": "Yes"}, "not the yes and no expected"),
        (("Yes", "No", []), {"yes": "Yes", "no": "yes"}, "both yes and no"),
        (("Yes", "No", []), {"yes": "Yes", "no": ["No", ""]}, "blank"),
        (("Yes", "No", []), {"yes": "Yes", "no": ["No", "Don't know"]}, "cannot count"),
        (("Yes", "No", []), {"cut": 3}, "not one scale"),
    ],
)
def test_doubtful_codings_are_refused(export, words, options, message):
    with pytest.raises(SurveyError, match=message):
        analyse(export(*words), **COLUMNS, **options)


def test_the_questions_may_be_coded_differently(people, as_csv, counts):
    rows = [[order, 1 + (a == "No"), 1 + (b == "Yes")] for order, a, b in people]
    analysis = analyse(as_csv([["o", "x", "y"], *rows]), **COLUMNS, yes=1, yes_b=2)
    assert analysis.counts == counts
    assert 'For B, "2" counts as yes' in analysis.origin.coding


RATINGS = np.random.default_rng(3).integers(1, 6, (2, 80, 2))
WORDS = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
LIKELY = ["Very unlikely", "Unlikely", "Neither likely nor unlikely", "Likely", "Very likely"]


def tables(cut):
    no = (cut > RATINGS).astype(int)
    return [np.bincount(2 * g[:, 0] + g[:, 1], minlength=4).reshape(2, 2).tolist() for g in no]


@pytest.fixture
def rated(as_csv):
    def write(spell=str, extra=()):
        rows = [
            [o, *map(spell, pair)] for o, g in zip(("AB", "BA"), RATINGS, strict=True) for pair in g
        ]
        return as_csv([["order", "x", "y"], *rows, *(["AB", spell(3), cell] for cell in extra)])

    return write


@pytest.mark.parametrize(
    ("spell", "yes", "cut"),
    [
        (str, "5", 4),
        (lambda n: f"{n},0", "1", 4),
        (lambda n: {1: "1 - not at all", 5: "Very much (5)"}.get(n, n), "4", "4"),
        (lambda n: WORDS[n - 1], "Agree", "agree"),
        (lambda n: LIKELY[n - 1], "Likely", "Likely"),
    ],
)
def test_a_scale_needs_a_cut_and_shows_every_cut(rated, spell, yes, cut):
    expected = [qq_test(*tables(place)).z for place in (2, 3, 4, 5)]
    with pytest.raises(CutNeeded, match="where to cut it") as refusal:
        analyse(rated(spell), **COLUMNS, yes=yes)
    assert [found.qq.z for found in refusal.value.cuts] == pytest.approx(expected)
    analysis = analyse(rated(spell, ["Don't know", ""]), **COLUMNS, cut=cut)
    assert analysis.counts == tables(4)
    assert analysis.origin.cuts == refusal.value.cuts
    assert "The QQ test at each cut" in str(analysis)


def test_codes_for_missing_are_not_ratings(rated):
    assert analyse(rated(extra=["-99", "99", "998", "999"]), **COLUMNS, cut=3).counts == tables(3)
    for code in ("9", "-1", "-9", "44", "100"):
        with pytest.raises(SurveyError, match=f"{code} could be a rating, or a code"):
            analyse(rated(extra=[code]), **COLUMNS, cut=3)
        assert analyse(rated(extra=[code]), **COLUMNS, cut=3, lowest=1, highest=5).counts == tables(
            3
        )


@pytest.fixture
def sparse(as_csv):
    """A small study in which each of these ratings was given to both questions."""

    def write(ratings):
        rows = [[order, x, x] for order in ("AB", "BA") for x in ratings]
        return as_csv([["order", "x", "y"], *rows])

    return write


@pytest.mark.parametrize(
    "ratings",
    [
        [1, 2, 3, 6],
        [1, 3, 6, 7, 8, 9, 10],
        [1, 2, 3, 4, 7, 8, 10],
        [-3, -2, 0, 3],
        [1, 4, 5, 6, 14, 15, 16, 17, 20],
        [20, 30, 40, 50, 70, 80, 90],
        [0, 50, 60, 70, 100],
        [6, 8, 36, 53, 69, 77, 96, 99],
        [-99, -24, -12, 9, 19, 60],
    ],
)
def test_gaps_in_a_small_sample_are_no_reason_to_refuse(sparse, ratings):
    rows = analyse(sparse(ratings), **COLUMNS, cut=ratings[2]).origin.rows
    assert rows.kept == rows.total


@pytest.mark.parametrize(
    ("ratings", "stray"),
    [
        ([2, 3, 4, 5], 7),
        ([0, 1, 2, 3], -1),
        ([1, 2, 3, 4, 5], -2),
        ([1, 3, 5, 6, 7], 11),
        ([5, 10, 20, 30, 45], 95),
        ([20, 50, 80, 100], 550),
    ],
)
def test_a_number_with_two_readings_is_named_until_the_ends_are_given(sparse, ratings, stray):
    data, low, high = sparse([*ratings, stray]), min(*ratings, stray), max(*ratings, stray)
    for cut in (None, ratings[2]):
        with pytest.raises(SurveyError, match=f"{stray} could be a rating"):
            analyse(data, **COLUMNS, cut=cut)
    assert not analyse(data, **COLUMNS, cut=cut, lowest=low, highest=high).origin.rows.dropped


def test_low_ratings_on_one_slider_are_not_another_scale(as_csv):
    rows = [[order, x, x + 50] for order in ("AB", "BA") for x in (5, 21, 37)]
    assert analyse(as_csv([["o", "x", "y"], *rows]), **COLUMNS, cut=30).origin.rows.kept == 6


def test_a_slip_does_not_make_ratings_of_the_codes(rated):
    data = rated(extra=["99"] * 30 + ["100"])
    with pytest.raises(SurveyError, match="^100 could be a rating"):
        analyse(data, **COLUMNS, cut=4)
    assert analyse(data, **COLUMNS, cut=4, highest=5).counts == tables(4)


def test_one_cut_cannot_serve_two_scales(as_csv):
    def export(one, other):
        rows = [[("AB", "BA")[n % 2], one[n % 5], other[n % 5]] for n in range(40)]
        return as_csv([["order", "x", "y"], *rows])

    with pytest.raises(SurveyError, match="not one scale"):
        analyse(
            export(WORDS, ["Never", "Rarely", "Sometimes", "Often", "Always"]),
            **COLUMNS,
            cut="Agree",
        )
    with pytest.raises(SurveyError, match="different scales"):
        analyse(export([1, 2, 3, 4, 5], [2, 4, 6, 8, 10]), **COLUMNS, cut=4)
    with pytest.raises(SurveyError, match="does not divide"):
        analyse(export(WORDS, WORDS), **COLUMNS, cut="Often")


def test_rare_answers_are_counted_and_listed_on_request(export):
    data = export(extra=["Dead against"] * 2 + ["Keen"])
    column = look_at(data).columns[2]
    assert (dict(column.values)["Dead against"], column.unlisted) == (2, 1)
    assert dict(look_at(data, rare=True).columns[2].values)["Keen"] == 1


def test_a_slider_keeps_its_high_ratings(rated):
    analysis = analyse(rated(lambda n: 19 * n, ["99", "77"]), **COLUMNS, cut=50)
    assert analysis.origin.rows.dropped == {}
    with pytest.raises(SurveyError, match="^-9 could be a rating"):
        analyse(rated(lambda n: 19 * n, ["7", "-9"]), **COLUMNS, cut=50)


@pytest.mark.parametrize("cut", [1, 6, "agree", "nan"])
def test_a_cut_must_divide_the_scale(rated, cut):
    with pytest.raises(SurveyError, match="does not divide"):
        analyse(rated(), **COLUMNS, cut=cut)


def test_a_scale_with_unknown_words_is_listed_not_cut(rated):
    data = rated(lambda n: {1: "Awful", 5: "Superb"}.get(n, n))
    with pytest.raises(SurveyError, match="not one scale"):
        analyse(data, **COLUMNS, cut=4)
    assert analyse(data, **COLUMNS, yes=[4, "superb"], no=["awful", 2, 3]).counts == tables(4)
