import io
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from pytest import approx

from qcog_widgets.explorers.conjunction import linda
from qcog_widgets.scene import Bars, Canvas, Plane, Plot, Scene, Table, number
from qcog_widgets.scene.lettering import text_width, wrap
from qcog_widgets.scene.marks import Shape, Words
from qcog_widgets.scene.palette import COLOURS


def marks(panel, kind, role=None):
    found = Scene(panel).picture().marks
    return [mark for mark in found if isinstance(mark, kind) and role in (None, mark.role)]


def test_a_bar_is_as_long_as_its_value():
    bars = Bars().bar("whole", 1, "first").bar("part", 0.3, "second")
    whole, part = (np.ptp(marks(bars, Shape, role)[0].runs[0][::2]) for role in ("first", "second"))
    assert part / whole == approx(0.3)


def test_a_shadow_is_the_projection_and_angles_are_true_on_screen():
    plane = Plane(view="upper")
    assert plane.shadow(plane.shadow(0, 25), 80) @ [1, 0] == approx(0.270230**0.5 * 0.173648, 1e-5)
    x0, y0, x1, y1 = marks(Plane(view="upper").axis(30), Shape, "first")[0].runs[0]
    assert np.degrees(np.arctan2(y0 - y1, x1 - x0)) == approx(30)


def test_a_curve_breaks_where_it_leaves_the_plot():
    plot = Plot().curve(np.linspace(0, 1, 7), [0, 0.5, 2, np.nan, 0.5, 0.2, 0], "first")
    assert [len(mark.runs[0]) // 2 for mark in marks(plot, Shape, "first")] == [3, 2]


def test_labels_on_one_spot_move_apart():
    canvas = Canvas()
    for name in "abcdefgh":
        canvas.label((1, 1), f"label {name}")
    boxes = [mark.box for mark in marks(canvas, Words)]
    for index, a in enumerate(boxes):
        for b in boxes[:index]:
            assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@given(st.text(max_size=30))
def test_any_text_stays_text(text):
    text = f'<script>"&$\\frac${text}'
    scene = Scene(Bars(text).bar(text, 0.5), Table("", [text], [[text]]), caption=text)
    tags = {node.tag.split("}")[1] for node in ElementTree.fromstring(scene.svg()).iter()}
    assert tags == {"svg", "text", "path"}
    assert "<script>" not in scene._repr_html_()


@given(st.text("ab W", max_size=60), st.integers(20, 200))
def test_wrapping_fits_and_loses_nothing(text, room):
    lines = wrap(text, room)
    assert all(text_width(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_nan_is_refused_and_an_impossible_condition_says_so():
    assert [number(None), number(-0.001), number(-0.5)] == ["impossible", "0.00", "−0.50"]
    with pytest.raises(ValueError, match="NaN"):
        Bars().bar("x", np.nan)
    with pytest.raises(ValueError, match="NaN"):
        Scene(Canvas().dots((np.nan, 0))).svg()


def test_both_writers_draw_the_same_marks():
    scene = linda.scene()
    picture, axes = ElementTree.fromstring(scene.svg()), scene.figure().axes[0]
    assert list(picture.itertext()) == [text.get_text() for text in axes.texts]
    assert len(picture) == len(axes.texts) + len(axes.patches)
    Scene(Bars().bar("$\\notmaths$", 1)).figure().savefig(io.BytesIO(), format="png")


@pytest.mark.parametrize("theme", [0, 1])
def test_every_colour_is_readable_as_text(theme):
    def luminance(role):
        rgb = np.array(to_rgb(COLOURS[role][theme]))
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for role in set(COLOURS) - {"paper"}:
        dim, bright = sorted([luminance(role), luminance("paper")])
        assert bright / dim >= 4.5, role


def test_every_explorer_draws_with_numpy_alone():
    program = """
import sys
start = set(sys.modules)
import qcog_widgets
assert "numpy" not in sys.modules
from qcog_widgets.explorers.catalogue import definitions
for definition in definitions().values():
    for preset in [None, *definition.presets]:
        definition.scene(preset).frame()
loaded = {name.split(".")[0] for name in set(sys.modules) - start if "cython" not in name}
print(*sorted(loaded - sys.stdlib_module_names))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.split() == ["numpy", "qcog_widgets"], result.stderr


def test_points_with_three_numbers_are_refused_and_not_regrouped():
    with pytest.raises(ValueError, match="two numbers"):
        Scene(Canvas().line([(0, 0, 0), (1, 1, 1)])).svg()


def test_a_plots_key_is_shown_but_not_read_out_as_a_scale():
    scene = Scene(Plot(x_label="time", y_label="rating", key="darker: more likely"))
    assert scene.describe() == "rating against time; darker: more likely."
    assert ">darker: more likely</text>" in scene.svg()
