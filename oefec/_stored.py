"""The pickle format: every value is stored as `restore(version, kind, *state)`.

Pickles name this module and `restore`, so neither may move. The state is plain data and other
stored values. To change one, raise VERSION, and give it a migration.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

VERSION = 5

Reduced: TypeAlias = tuple[Callable[..., object], tuple[object, ...]]
_Builder = TypeVar("_Builder", bound=Callable[..., object])

_builders: dict[str, Callable[..., object]] = {}
_migrations: dict[tuple[str, int], Callable[..., Any]] = {}


def restores(kind: str) -> Callable[[_Builder], _Builder]:
    """Registers what rebuilds this kind of value from its state."""

    def register(builder: _Builder) -> _Builder:
        _builders[kind] = builder
        return builder

    return register


def migrates(kind: str, *, to: int) -> Callable[[_Builder], _Builder]:
    """Registers what turns the state of earlier versions into that of this one."""

    def register(migration: _Builder) -> _Builder:
        _migrations[kind, to] = migration
        return migration

    return register


def stored(kind: str, *state: object) -> Reduced:
    """What `__reduce__` returns."""
    return restore, (VERSION, kind, *state)


def restore(version: int, kind: str, *state: Any) -> object:
    if version > VERSION or kind not in _builders:
        raise ValueError(
            f"this {kind} was stored by a later oefec (format {version}; this one reads up to "
            f"{VERSION}); upgrade oefec to open it"
        )
    for later in range(version + 1, VERSION + 1):
        if (kind, later) in _migrations:
            state = _migrations[kind, later](*state)
    return _builders[kind](*state)
