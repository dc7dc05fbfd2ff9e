"""A picture that is updated in place is the picture that Python wrote."""

from qcog_widgets import Canvas, Scene
from qcog_widgets.explorers.catalogue import definitions
from qcog_widgets.widgets import frontend

MISMATCHES = """async ([script, pictures]) => {
  const file = new Blob([script], { type: "text/javascript" });
  const { drawingArea } = await import(URL.createObjectURL(file));
  const drawing = drawingArea();
  const fresh = document.createElement("div");
  return pictures.filter((svg) => {
    drawing.show(svg);
    fresh.innerHTML = svg;
    return !drawing.node.firstChild.isEqualNode(fresh.firstChild);
  });
}"""


def test_every_preset_after_another_and_awkward_text(page):
    scenes = [one.scene(preset) for one in definitions().values() for preset in one.presets]
    for text in ["plain", '<b>"&amp;"</b>', " it's $& ", "", '" aria-label="x']:
        scenes.append(Scene(Canvas().text((0.5, 0.5), text), caption=text))
    pictures = [scene.svg(layout) for layout in ("wide", "narrow") for scene in scenes]
    assert page.evaluate(MISMATCHES, [frontend.script("drawing.js"), pictures]) == []
