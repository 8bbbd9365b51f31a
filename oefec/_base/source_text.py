"""The text of functions and classes, shown plainly in a terminal and highlighted in Jupyter."""

import inspect
from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import dedent
from types import CodeType
from typing import Any


class SourceText(str):
    """Python text that shows itself without quotes or escapes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        # The colours come with their own background, so that they suit a dark page too.
        style = "color: black; background: #f8f8f8; padding: 0.5em; overflow-x: auto"
        return str(highlight(self, PythonLexer(), HtmlFormatter(noclasses=True, prestyles=style)))

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def text_of(definitions: Iterable[Any]) -> str:
    """Each function, class or module, followed by what it uses of its own file, under the name of
    that file."""
    shown = dict.fromkeys(part for each in definitions for part in _with_helpers(each))
    files = groupby(shown, _module_name)
    return "\n\n\n".join(
        f"# {module.replace('.', '/')}.py\n\n"
        + "\n\n\n".join(dedent(inspect.getsource(part)).rstrip() for part in parts)
        for module, parts in files
    )


def _module_name(part: Any) -> str:
    return str(part.__name__ if inspect.ismodule(part) else part.__module__)


def _with_helpers(definition: Any) -> list[Any]:
    found = [inspect.unwrap(definition)]
    for user in found:  # which grows
        found += [used for used in dict.fromkeys(_used_by(user)) if used not in found]
    return [found[0], *sorted(found[1:], key=lambda helper: inspect.getsourcelines(helper)[1])]


def _used_by(user: Any) -> Iterator[Any]:
    """The functions and classes of its own file that a function, or a class's functions, name.
    For one function of a class, those include the others."""
    members = vars(user).values() if inspect.isclass(user) else [user]
    for function in filter(inspect.isfunction, map(inspect.unwrap, members)):
        scope = function.__globals__
        if owner := scope.get(user.__qualname__.rpartition(".")[0]):
            scope = {**scope, **vars(owner)}
        for used in (inspect.unwrap(scope[n]) for n in _names(function.__code__) if n in scope):
            is_definition = inspect.isfunction(used) or inspect.isclass(used)
            if is_definition and used.__module__ == user.__module__:
                yield used


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
