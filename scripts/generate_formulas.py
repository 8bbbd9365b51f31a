"""Writes oefec/_core/formula/generated.inc, unless it is up to date. The build runs this first."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).resolve().parent.parent / "oefec"

if __name__ == "__main__":
    # The package's own __init__ would import the kernels, which do not exist yet.
    sys.modules["oefec"] = package = ModuleType("oefec")
    package.__path__ = [str(PACKAGE)]
    source = import_module("oefec.formulas.coordinates.generated").generated_source()
    target = PACKAGE / "_core" / "formula" / "generated.inc"
    if not target.exists() or target.read_text() != source:
        target.write_text(source)
