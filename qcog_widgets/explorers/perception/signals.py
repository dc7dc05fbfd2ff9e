"""Baldo's signal detection in the plane, with its ROC curves beside the Gaussian ones."""

from qcog_widgets.data.perception import LIGHT_PATCH
from qcog_widgets.interaction import Slider, Steps, explorer
from qcog_widgets.models import detection
from qcog_widgets.proportions import share
from qcog_widgets.scene import Plane, Plot, Scene, Slide, Table, number

_CONTRASTS = [contrast for contrast in LIGHT_PATCH if contrast]


def _curves(angle: float, d_prime: float) -> Plot:
    plot = Plot(x_label="false-alarm rate", y_label="hit rate", aspect=1)
    plot.line([(0, 0), (1, 1)], width=1, opacity=0.5)
    arrows, bells = detection.hilbert_roc(angle), detection.gaussian_roc(d_prime)
    for curve, name, role in (bells, "Gaussian", "classical"), (arrows, "two arrows", "quantum"):
        points = [(rates.false_alarm, rates.hit) for rates in curve]
        plot.line(points, role, width=2.2, dashed=curve is bells)
        plot.legend(name, role, "dashes" if curve is bells else "line")
    # The arrows' curve stops short of the corners.
    return plot.dots([points[0], points[-1]], "quantum", hollow=True)


@explorer(
    "Detection as two arrows",
    presets={
        "No bias": {},
        "A lax observer": {"hit": 0.9, "false_alarm": 0.3},
        "A strict observer": {"hit": 0.6, "false_alarm": 0.1},
        "Guessing": {"hit": 0.5, "false_alarm": 0.5},
    },
    hit=Slider(0.8, "Hit rate", low=0.01, high=0.99),
    false_alarm=Slider(0.2, "False-alarm rate", low=0.01, high=0.99),
)
def two_arrows(hit: float, false_alarm: float) -> Scene:
    arrows = detection.hilbert_observer(hit, false_alarm)
    bells = detection.gaussian_observer(hit, false_alarm)
    signal, noise = (45 + arrows.bias + side * arrows.sensitivity / 2 for side in (-1, 1))
    plane = Plane(view="quadrant").axis(0, "yes", "guide").axis(90, "no", "guide")
    plane.state(signal, "signal", "first").state(noise, "noise", "second")
    plane.shadow(signal, 0, "first")
    plane.shadow(noise, 0, "second", width=11)
    plane.arc((0, 0), 0.45, signal, noise, "quantum", "δ", width=2)
    plot = _curves(arrows.sensitivity, bells.sensitivity)
    plot.point(false_alarm, hit, "state", drag=Slide("false_alarm", "hit"))
    caption = (
        f"Two arrows: sensitivity δ = {number(arrows.sensitivity, 0)}°, bias χ = "
        f"{number(arrows.bias, 0)}°. Gaussian: d′ = {number(bells.sensitivity)}, "
        f"c = {number(bells.bias)}. Both match this observer exactly."
    )
    return Scene(plane, plot, caption=caption)


@explorer(
    "One observer, two curves",
    presets={"Faint": {"contrast": 0}, "Middling": {}, "Clear": {"contrast": 5}},
    contrast=Steps(3, "Contrast of the patch", names=[f"{each:.0%}" for each in _CONTRASTS]),
)
def light_patch(contrast: int) -> Scene:
    level, fits = _CONTRASTS[contrast], detection.rating_fits()
    angle, d_prime = (fit.parameters[f"sensitivity_{round(100 * level)}"] for fit in fits)
    plot = _curves(angle, d_prime)
    for cut in range(1, len(LIGHT_PATCH[0])):
        noise, signal = (share(sum(LIGHT_PATCH[c][cut:]), sum(LIGHT_PATCH[c])) for c in (0, level))
        plot.line([(noise.low, signal.value), (noise.high, signal.value)], "data", width=1)
        plot.point(noise.value, signal.value, interval=(signal.low, signal.high))
    rows = [
        [(fit.name, role), len(fit.parameters), number(fit.g_squared, 1), fit.p_value]
        for fit, role in zip(fits, ("quantum", "classical"), strict=True)
    ]
    table = Table("Fit to all contrasts at once", ["Model", "Parameters", "G²", "p"], rows)
    caption = (
        f"At {level:.0%} contrast the best fits are δ = {angle:.0f}° and d′ = {d_prime:.2f}. "
        "Each dot counts “yes” from a different rating upwards; the lines are 95% intervals."
    )
    return Scene(plot, table, caption=caption)
