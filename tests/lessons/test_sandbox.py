import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from qcog_widgets import quantum
from qcog_widgets.data.question_order import CLINTON_GORE
from qcog_widgets.explorers.sandbox import against_rivals, sandbox
from qcog_widgets.models import sandbox as model
from qcog_widgets.models.polling import FITS

COUNTS = np.array(CLINTON_GORE.counts)
directions = st.fixed_dictionaries(
    dict.fromkeys(["angle", "phase", "second_angle"], st.floats(-180, 180))
)


@given(st.integers(2, 4), directions, st.floats(0, 1), st.data())
def test_every_order_follows_borns_rule_and_the_qq_equality(size, direction, share, data):
    state = model.state(size, share=share, **direction)
    assert np.linalg.norm(state) == approx(1)
    ranks = [data.draw(st.integers(1, size - 1)) for _ in range(3)]
    a, b, c = (model.question(size, rank=rank, **data.draw(directions)) for rank in ranks)
    assert [np.linalg.matrix_rank(answer, tol=1e-9) for answer in (a, b, c)] == ranks

    three = model.every_order(state, [a, b, c])
    assert len(three.tables) == 6
    no_b = quantum.complement(b)
    assert three.tables[1, 2, 0][0, 1, 0] == approx(quantum.probability(state, no_b, c, a))
    assert three.yes(2, (2, 0, 1)) == approx(quantum.probability(state, c))

    forward, backward = model.every_order(state, [a, b]).tables.values()
    assert np.trace(forward) == approx(np.trace(backward))


def test_four_dimensions_give_the_reference_fit_to_clinton_and_gore():
    state = model.state(4, angle=65.142444, second_angle=152.058278, share=1 - 0.408137)
    clinton = model.question(4, rank=2, angle=0)
    gore = model.question(4, rank=2, angle=46.342891, second_angle=7.220345)
    first, second = model.every_order(state, [clinton, gore]).tables.values()
    assert first.ravel() == approx([0.488986, 0.045047, 0.177934, 0.288033], abs=2e-6)
    assert second.T.ravel() == approx([0.563629, 0.197694, 0.025286, 0.213390], abs=2e-6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: model.state(5, angle=0), "2, 3 or 4"),
        (lambda: model.state(3, angle=0, share=2), "share"),
        (lambda: model.question(3, angle=0, rank=3), "rank"),
        (lambda: model.question(3, angle=0, rank=1.5), "rank"),
        (lambda: model.every_order([1, 0], []), "1 to 5"),
        (lambda: model.every_order([1, 0], [np.eye(2)] * 12), "1 to 5"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_clinton_and_gore_preset_is_near_the_poll():
    described = sandbox.scene("Clinton and Gore").describe()
    cells = [float(part[:4]) for part in re.split("then [AB] ", described)[1:]]
    observed = COUNTS / COUNTS.sum(axis=(1, 2), keepdims=True)
    assert cells == approx(observed.reshape(2, 4).T.ravel(), abs=0.011)


def test_hidden_controls_do_nothing():
    plain = sandbox.scene().describe()
    assert sandbox.scene(state_phase=90, b_phase=40, share=1, b_rank="3").describe() == plain


def test_a_rank_too_high_for_the_space_is_lowered_and_said_to_be():
    lowered, two = (sandbox.scene(dimensions="3", a_rank=rank) for rank in "32")
    assert lowered.picture() == two.picture()
    assert "2 is used" in lowered.caption and "2 is used" not in two.caption


def test_exercises_have_their_stated_solutions():
    found = [n for n in range(181) if "are compatible" in sandbox.scene(b_angle=n).caption]
    assert found == [15, 105]
    steps = sandbox.scene("Three questions", state=0, a_angle=0, b_angle=45, c_angle=90)
    assert "YYY, ABC 0.25, ACB 0.00" in steps.describe()
    captions = [sandbox.scene(dimensions="3", share=share).caption for share in (0, 0.5, 1)]
    assert "0.37" in captions[0] and "0.18" in captions[1] and "almost nothing" in captions[2]


def test_a_model_with_no_numbers_to_spare_gets_no_p_value():
    assert "G² 0.0, p no test" in against_rivals("Mine", 6, 0.0).describe()


def test_the_lessons_own_code_links_fits_and_leaves_no_file(prose, tmp_path, monkeypatch):
    path = Path(__file__).parents[2] / "notebooks" / "16_build_your_own.ipynb"
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for cell in cells:
        if "open-code" in cell["metadata"].get("tags", []):
            exec("".join(cell["source"]), names)
    assert list(tmp_path.iterdir()) == []

    view, box, fit = names["view"], names["box"], names["fit"]
    before = view.scene.svg()
    box.value = 12
    assert view.gore == 12 and view.scene.svg() != before
    view.gore = 77
    assert box.value == 77

    assert fit.g_squared == approx(116.708678)
    assert fit.predicted[1, 0, 0] > fit.predicted[0, 0, 0]
    state, gore = fit.parameters.values()
    claims = [
        f"state at {state:.0f}° and Gore’s axis at {gore:.0f}°",
        f"G² of {fit.g_squared:.1f}",
        f"no order effect at all, at {FITS['No order effect'].g_squared:.1f}",
        f"from {fit.g_squared:.1f} to {FITS['Complex plane'].g_squared:.1f}",
        "{:.0f} people asked about Clinton first, and {:.0f}".format(*COUNTS.sum(axis=(1, 2))),
    ]
    text = prose("16_build_your_own")
    assert [claim for claim in claims if claim not in text] == []
