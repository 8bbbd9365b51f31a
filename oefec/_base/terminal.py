"""Standard output, as rich sees it. rich loads when it is first needed."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING, Any

from oefec._base.markup import printable

if TYPE_CHECKING:
    from rich.console import Console

_PLAIN_WIDTH = 130  # of a file or a pipe, which has none of its own


def console(**options: Any) -> Console:
    from rich.console import Console

    width = shutil.get_terminal_size((_PLAIN_WIDTH, 24)).columns
    return Console(width=width, highlight=False, force_jupyter=False, **options)


def for_terminal(text: str, encoding: str | None = None) -> str:
    """Printable, with escapes for what standard output, or that encoding, cannot take."""
    encoding = encoding or console().encoding
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)
