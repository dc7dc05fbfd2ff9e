"""Fits model families to a group or to each person, and compares them.

docs/fitting.md is the manual. Names load on first use, so that one fit need not wait for pandas
or matplotlib.
"""

from qcog_widgets import _lazy
from qcog_widgets.family import Design as Design
from qcog_widgets.family import Family as Family
from qcog_widgets.family import Stages as Stages
from qcog_widgets.scoring import Fit as Fit

_HOMES = {
    "pooled": ["fit_counts", "fit_values"],
    "people": ["fit_people", "fit_ratings"],
    "fits": ["Fits"],
    "comparison": ["Comparison", "compare"],
    "recovery": ["Recovery", "recover_models", "recover_parameters"],
    "designs": ["DESIGNS", "Experiment", "read_experiment"],
    "methods": ["methods_paragraph"],
    "figures": [
        *("plot_intervals", "plot_predictions", "plot_preferences", "plot_recovery", "plot_surface")
    ],
}
__all__ = ["Design", "Family", "Fit", "Stages"]
__all__ += [name for names in _HOMES.values() for name in names]
__getattr__ = _lazy.submodules(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
