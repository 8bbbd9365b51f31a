"""PARI, which is an extra.

It runs in a process of its own, since it holds the GIL, takes over Ctrl-C and crashes in any
thread but the main one.
"""

import os
import signal
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

INSTALL = "install PARI with: pip install --only-binary cypari2 'cypari2>=2.2' (the extra `pari`)"


def has_pari() -> bool:
    return find_spec("cypari2") is not None


@cache
def started_pari() -> Any:
    """For a function that `run_apart` runs."""
    from cypari2 import Pari

    pari = Pari(size=2**26, sizemax=2**32)
    pari.default("debugmem", 0)
    # PARI unpacks seadata with gzip, which inherits these: it must not take Ctrl-C, nor complain
    # when this process is killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A wheel's PARI looks for its data only where it was built, or in GP_DATA_DIR.
    shared = [Path(prefix, "share", "pari") for prefix in (sys.prefix, "/usr/local", "/usr")]
    for folder in Path(str(pari.default("datadir"))), *shared:
        if os.path.isdir(folder / "seadata"):
            pari.default("datadir", str(folder))
            break
    return pari
