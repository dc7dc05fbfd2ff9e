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

from qcog_widgets import Angle, explorer
from qcog_widgets.explorers.conjunction import linda
from qcog_widgets.proportions import share
from qcog_widgets.scene import (
    Bars,
    Canvas,
    Graph,
    Grid,
    Plane,
    Plot,
    Scene,
    Slide,
    Table,
    Turn,
    number,
)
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
    with pytest.raises(ValueError, match="finite"):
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


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: Canvas().line([(0, 0, 0), (1, 1, 1)]), "two numbers"),
        (lambda: Canvas().dots([[0, 0.5, 1], [0, 0.5, 1]]), "two numbers"),
        (lambda: Canvas().label([0, 0, 1, 1], "a"), "two numbers"),
        (lambda: Canvas().text((np.nan, 0), "a"), "NaN"),
        (lambda: Canvas().text((0, 0), "a", anchor="left"), "anchor"),
        (lambda: Canvas().circle((0, 0), -1), "radius"),
        (lambda: Canvas().dots((0, 0), opacity=50), "opacity"),
        (lambda: Canvas().dots((0, 0), drag="p"), "Turn or a Slide"),
        (lambda: Canvas(x=(0, np.inf)), "finite"),
        (lambda: Canvas(weight=-1), "weight"),
        (lambda: Plane().state(np.array([1, 1j])), "real"),
        (lambda: Plot().curve([0, 1], np.array([1, 1j])), "real"),
        (lambda: Plot().shade([[0.1, 0.9]]), "True and False"),
        (lambda: Bars(limits=(1, 0)), "lower first"),
        (lambda: Bars().bar("a", 0.5, observed=np.nan), "observed"),
        (lambda: Grid("", [[1]], ["a"], ["b"], highest=-1), "highest"),
        (lambda: Graph("", {"a": (0, 0)}, []).node("a", level=50), "level"),
    ],
)
def test_what_would_draw_a_wrong_picture_is_refused(draw, cause):
    with pytest.raises(ValueError, match=cause):
        Scene(draw()).svg()


@pytest.mark.parametrize(
    "draw",
    [
        lambda p: Canvas().dots(p),
        lambda p: Canvas().line(p, label="a"),
        lambda p: Canvas().polygon(p),
        lambda p: Canvas().arrow(*p, drag=Turn("a", p[0])),
        lambda p: Canvas().circle(p[0], 0.1),
        lambda p: Canvas().text(p[0], "a", shift=p[1]),
        lambda p: Canvas().label(p, "a"),
        lambda p: Canvas().handle(p[0], Slide("a", gain=p[1])).button(p[0], 0.1, "a", {}),
        lambda p: Bars(limits=p[0]).bar("a", 0.3, interval=p[1]),
    ],
)
def test_a_mark_keeps_the_numbers_that_it_was_given(draw):
    points = np.array([[0.1, 0.9], [0.2, 0.4]])
    expected, scene = Scene(draw(points.copy())).frame(), Scene(draw(points))
    points *= 0.5
    assert scene.frame() == expected


def test_nothing_off_a_scale_is_drawn_as_if_it_were_at_the_end():
    def outlines(**bar):
        return [mark.runs for mark in marks(Bars().bar("a", text="", **bar), Shape)]

    assert outlines(value=1.7) != outlines(value=1)
    assert outlines(value=0.5, observed=-0.4) != outlines(value=0.5, observed=0)
    assert outlines(value=0.5, interval=(0.2, 3)) != outlines(value=0.5, interval=(0.2, 1))
    assert [mark.text for mark in marks(Plot(x_ticks=[0.5, 7], y_ticks=[]), Words)] == ["0.5"]


def test_a_sliders_angle_is_marked_from_its_own_zero_and_a_shadow_falls_squarely():
    @explorer(gap=Angle(40))
    def tilted(gap):
        plane = Plane(view="upper").axis(30 + gap, drag="gap")
        plane.shadow(10, 30, "second")
        return Scene(plane)

    scene = tilted.scene()
    origin = complex(*scene.frame()["handles"][0]["centre"])
    found = scene.picture().marks
    thin = {
        mark.role: mark.runs[0] for mark in found if isinstance(mark, Shape) and mark.width == 1
    }
    arc, corner = (np.array(thin[role]).view(complex) for role in ("first", "second"))
    assert -np.angle(arc[[0, -1]] - origin, deg=True) == approx([30, 70])
    assert abs(np.angle(np.divide(*np.diff(corner)), deg=True)) == approx(90)
    assert [mark.text for mark in found if isinstance(mark, Words)] == ["40°"]


def test_a_plots_key_is_shown_but_not_read_out_as_a_scale():
    scene = Scene(Plot(x_label="time", y_label="rating", key="darker: more likely"))
    assert scene.describe() == "rating against time; darker: more likely."
    assert ">darker: more likely</text>" in scene.svg()


def words_in(*panels):
    return [mark.text for mark in Scene(*panels).picture().marks if isinstance(mark, Words)]


def test_a_scale_with_a_unit_has_round_ticks():
    chart = Plot(x=(0, 180), y=(0, 0.5), x_unit="°", y_unit="%", y_ticks=[0, 0.07, 0.5])
    assert words_in(chart) == ["0%", "7%", "50%", "0°", "45°", "90°", "135°", "180°"]


def test_points_are_dots_from_two_arrays():
    by_hand = Plot().dots([(0.1, 0.5), (0.2, 0.5)], radius=3)
    assert Scene(Plot().points([0.1, 0.2], 0.5)).svg() == Scene(by_hand).svg()


def test_an_estimate_has_its_interval_and_an_unknown_bar_keeps_its_secret():
    bars = Bars(percent=True).estimate("Us", share(34, 76)).estimate("Them", [0.5, 0.4, 0.6])
    bars.bar("Next", 0.3, known=False)
    assert bars.describe() == "Us 45% (34% to 56%); Them 50% (40% to 60%); Next ?"


def test_a_legend_wraps_and_keeps_clear_of_the_plot():
    chart = Plot(y_label="height")
    for look in ("line", "dashes", "dots", "area"):
        chart.legend(f"a long name for {look}", "quantum", look)
    words = [mark for mark in Scene(chart).picture("narrow").marks if isinstance(mark, Words)]
    assert max(one.box.right for one in words) <= 330
    assert words[0].y == words[1].y < words[2].y == words[3].y < words[4].box.top
    assert "dashes: a long name for dashes" in chart.describe()
