"""Stopping a user's function that never ends. Lines are counted, so no clock decides."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any


class EndlessError(BaseException):
    """Not an Exception, so that the function itself does not catch it."""


def limited(function: Callable[..., Any], most_lines: int) -> Callable[..., Any]:
    """The function, which raises EndlessError once a call has run that many lines of its own
    module. The lines of libraries are free."""

    def call(*arguments: Any, **options: Any) -> Any:
        module, left = None, most_lines

        def on_call(frame: FrameType, *_: object) -> Any:
            nonlocal module
            module = frame.f_globals if module is None else module
            return on_line if frame.f_globals is module else None

        def on_line(*_: object) -> Any:
            nonlocal left
            if (left := left - 1) < 0:
                raise EndlessError
            return on_line

        earlier = sys.gettrace()
        sys.settrace(on_call)
        try:
            return function(*arguments, **options)
        finally:
            sys.settrace(earlier)

    return call
