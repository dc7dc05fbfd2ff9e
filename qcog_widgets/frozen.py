"""Read-only copies, for constants and for results that are cached and shared."""

from collections.abc import Mapping
from typing import Any, NoReturn, overload

import numpy as np
from numpy.typing import NDArray


class FrozenDict[Value](dict[str, Value]):
    """Unlike a MappingProxyType, it prints, pickles and goes into JSON as a dict does."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("This result is read-only; change a copy, made with dict(...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@overload
def frozen(value: NDArray[Any]) -> NDArray[Any]: ...
@overload
def frozen(value: object) -> Any: ...
def frozen(value: object) -> Any:
    """A copy in which no dictionary, list or array can be changed."""
    if isinstance(value, Mapping):
        return FrozenDict({key: frozen(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(frozen(item) for item in value)
    if isinstance(value, np.ndarray):
        value = value.copy()
        value.flags.writeable = False
    return value
