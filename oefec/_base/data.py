"""The files of data/: inside the package once installed, and beside it in a checkout."""

import json
from pathlib import Path
from typing import Any


def read_data(name: str) -> Any:
    package = Path(__file__).parent.parent
    folder = package / "data" if (package / "data").is_dir() else package.parent / "data"
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
