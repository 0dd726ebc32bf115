"""Keeping exceptions out of Qt.

Qt cannot unwind from an exception in a method that it calls, such as `paint` or `sizeHint`. PySide leaves it
pending while Qt goes on, and the process may then crash. So every override is wrapped as its class is made:
the error goes to `sys.excepthook`, like one in a slot, and Qt gets an empty answer.
"""

import sys
import traceback
from collections.abc import Callable
from enum import Enum
from functools import wraps
from inspect import isfunction
from typing import Any, get_type_hints

from shiboken6 import Shiboken


def guard_all_overrides() -> None:
    """Of every subclass of a Qt class that is defined from now on."""
    root: Any = Shiboken.Object
    root.__init_subclass__ = classmethod(_guard_class)


def empty_answer(method: Callable[..., Any]) -> Any:
    """`False`, `0`, `QSize()` and so on, by the return type. PySide raises an error at a wrong type."""
    kind = get_type_hints(method).get("return", Any)
    if kind is Any or not isinstance(kind, type):
        return None
    if issubclass(kind, Enum):
        return kind(0)
    try:
        return kind()
    except (TypeError, NotImplementedError):  # an abstract class, for which Qt takes a null pointer
        return None


def _guard_class(cls: type, /, **options: Any) -> None:
    super(Shiboken.Object, cls).__init_subclass__(**options)  # type: ignore[misc]
    qt_bases = [base for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
    for name, method in list(vars(cls).items()):
        if isfunction(method) and not name.startswith("_") and any(hasattr(base, name) for base in qt_bases):
            setattr(cls, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except BaseException as error:  # Ctrl+C too
            traceback.clear_frames(error.__traceback__)  # or a report would keep a painter at work
            sys.excepthook(type(error), error, error.__traceback__)
            return empty_answer(method)

    return guarded
