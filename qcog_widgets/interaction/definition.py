"""`@explorer` joins controls and presets to a plain function from values to a scene."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from qcog_widgets.classical import ImpossibleCondition
from qcog_widgets.interaction.controls import Control
from qcog_widgets.quantum import ImpossibleAnswer
from qcog_widgets.scene import Scene

if TYPE_CHECKING:
    from qcog_widgets.widgets.explorer import Explorer

Presets = Mapping[str, Mapping[str, Any]]
# Each is a preset's name, or (a new name, values), where the values may include a "preset".
Scenes = Sequence[str | tuple[str, Mapping[str, Any]]]
# These words mean something else in a link, or when an explorer is called.
_RESERVED = {"v", "view", "preset", "key", "show", "folded"}


class Definition:
    """Call it for a live widget; `scene` gives a still picture and needs numpy alone."""

    def __init__(
        self,
        function: Callable[..., Scene],
        title: str,
        controls: Mapping[str, Control],
        presets: Presets,
    ) -> None:
        # With this, `??` and `help` show the function itself.
        functools.update_wrapper(self, function)
        self.function, self.name, self.module = function, function.__name__, function.__module__
        # "conjunction.linda" for one of the course's own explorers.
        topic = self.module.removeprefix("qcog_widgets.explorers.").split(".")[0]
        self.full_name = f"{topic}.{self.name}"
        self.title = title or _words(self.name)
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(f"{name} must be a control, such as Angle(30) or Slider(0.5).")
            if name in _RESERVED:
                raise ValueError(f"A control cannot be called {name!r}; choose another name.")
        try:
            inspect.signature(function).bind(**controls)
        except TypeError as error:
            raise TypeError(f"The controls do not match {self.name}(): {error}.") from None
        self.controls = {
            name: replace(control, label=control.label or _words(name))
            for name, control in controls.items()
        }
        for control in self.controls.values():
            for other, wanted in (control.when or {}).items():
                if not isinstance(wanted, list | tuple):
                    raise ValueError(f"when needs a list of values for {other!r}.")
                for value in wanted:
                    self.check({other: value})
        self.defaults = self.check({name: one.default for name, one in controls.items()})
        self.presets = {name: self.defaults | self.check(one) for name, one in presets.items()}

    def check(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values:
            if name not in self.controls:
                known = ", ".join(self.controls)
                raise ValueError(f"There is no control {name!r:.60}; the controls are {known}.")
        return {name: self.controls[name].check(value) for name, value in values.items()}

    def settings(self, preset: str | None = None, **values: Any) -> dict[str, Any]:
        """Every control's value: those given, then the preset's, then the defaults."""
        if preset is not None and preset not in self.presets:
            raise ValueError(f"There is no preset {preset!r}; choose from {list(self.presets)}.")
        return (self.defaults if preset is None else self.presets[preset]) | self.check(values)

    def scene(self, preset: str | None = None, **values: Any) -> Scene:
        return self.draw(self.settings(preset, **values))

    def draw(self, settings: Mapping[str, Any]) -> Scene:
        """The scene for a whole set of values that have been checked already."""
        scene = self.function(**settings)
        if not isinstance(scene, Scene):
            raise TypeError(f"{self.name}() must return a Scene, not {type(scene).__name__}.")
        for panel in scene.panels:
            panel.mark_settings(settings)
        return scene

    def __call__(
        self,
        preset: str | Scenes | None = None,
        key: str = "",
        *,
        show: Sequence[str] | None = None,
        folded: bool = False,
        **values: Any,
    ) -> "Explorer":
        """A new widget. Give a `key` to tell it, in links, from another view on the same page.

        In place of one preset, a list gives this view scenes of its own, and `values` hold in all
        of them. `show` names the controls that are in view at first; the rest are folded away.
        A `folded` view shows its title alone until the reader, or a link, opens it.
        """
        from qcog_widgets.widgets.explorer import create

        extras: dict[str, Any] = {"folded": True} if folded else {}
        if show is not None:
            self.check({name: self.defaults.get(name) for name in show})
            extras["show"] = list(show)
        if preset is None or isinstance(preset, str):
            return create(self, self.settings(preset, **values), key or self.name, extras)
        extras["scenes"] = [self._planned(one, values) for one in preset]
        if not extras["scenes"]:
            raise ValueError("A list of scenes needs at least one.")
        # A deck prints every scene, and printing cannot wait for Python.
        drawn = [self.draw(settings) for _, settings in extras["scenes"]]
        extras["stills"] = [{"svg": one.svg(), "caption": one.caption} for one in drawn]
        return create(self, extras["scenes"][0][1], key or self.name, extras)

    def _planned(
        self, scene: str | tuple[str, Mapping[str, Any]], values: Mapping[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        if isinstance(scene, str):
            return scene, self.settings(scene, **values)
        name, changes = scene
        return name, self.settings(**{**values, **changes})

    def __get__(self, instance: object, owner: type | None = None) -> Self:
        # `help` describes the class of any object that lacks this, in place of the object.
        return self

    def __repr__(self) -> str:
        return f"<explorer {self.name}({', '.join(self.controls)})>"


def explorer(
    title: str = "", /, *, presets: Presets | None = None, **controls: Control
) -> Callable[[Callable[..., Scene]], Definition]:
    """Decorate a function that takes one argument for each control and returns a Scene."""
    return lambda function: Definition(function, title, controls, presets or {})


def unless_impossible[**Arguments, Result](
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result | None:
    """The result, or None (which panels print as "impossible") if the condition cannot occur."""
    try:
        return function(*args, **kwargs)
    except (ImpossibleAnswer, ImpossibleCondition):
        return None


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
