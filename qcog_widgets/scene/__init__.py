"""A small drawing vocabulary: panels made of marks, written as SVG or by matplotlib."""

from qcog_widgets.scene.bars import Bars
from qcog_widgets.scene.calculation import Route
from qcog_widgets.scene.canvas import Canvas
from qcog_widgets.scene.dragging import Slide, Turn
from qcog_widgets.scene.graph import Graph
from qcog_widgets.scene.layout import Scene
from qcog_widgets.scene.lettering import SMALL, number
from qcog_widgets.scene.phasors import Phasors
from qcog_widgets.scene.plane import Plane
from qcog_widgets.scene.plot import Plot
from qcog_widgets.scene.rounding import digits_apart, printed_gap
from qcog_widgets.scene.space import Space
from qcog_widgets.scene.table import Grid, Table

__all__ = ["Bars", "Canvas", "Graph", "Grid", "Phasors", "Plane", "Plot", "Space", "Table"]
__all__ += ["SMALL", "Route", "Scene", "Slide", "Turn", "digits_apart", "number", "printed_gap"]
