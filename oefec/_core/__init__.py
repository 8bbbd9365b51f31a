"""C kernels under a thin Cython layer. Nothing here is public."""

from importlib.util import find_spec

from oefec._core.errors import KernelsAbsentError

__all__ = ["IS_COMPILED", "KernelsAbsentError"]

_module = find_spec(f"{__name__}._native")
if _module is None:
    raise ImportError(
        "oefec's kernels are not built in this folder. Run `make` in it, or start Python "
        "elsewhere to use an installed copy."
    )

IS_COMPILED = not str(_module.origin).endswith(".py")  # see absent.py
