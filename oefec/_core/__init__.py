"""C kernels under a thin Cython layer. Nothing here is public."""

from importlib.util import find_spec

if find_spec(f"{__name__}._native") is None:
    raise ImportError(
        "oefec's kernels are not built in this folder. Run `make` in it, or start Python "
        "elsewhere to use an installed copy."
    )
