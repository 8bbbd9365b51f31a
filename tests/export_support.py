"""Exported C, compiled by the host's compiler under sanitizers and held against PARI."""

import os
import subprocess
from pathlib import Path

from support import in_pari

WARNINGS = "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"
SANITIZERS = "-fsanitize=address,undefined", "-fno-sanitize-recover=all"
DRIVER = Path(__file__).parent / "export" / "driver.c"
NONZERO_TRACE = 3


def build(folder, main=DRIVER, flags=SANITIZERS):
    command = ["cc", *WARNINGS, *flags, "-I.", "curve.c", str(main), "-o", "program"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder / "program"


def answers(program, E, cases):
    """The status and the bytes for each pair of a scalar and a point, after the self-test."""
    size = 1 + 2 * -(-(E.base_field().order() - 1).bit_length() // 8)
    scalars = [k.to_bytes(-(-k.bit_length() // 8), "big") for k, _ in cases]
    points = [P.to_bytes().ljust(size, b"\0") for _, P in cases]
    records = b"".join(bytes([len(k)]) + k + P for k, P in zip(scalars, points, strict=True))
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}  # the C has no heap
    done = subprocess.run(program, input=records, capture_output=True, env=environment)
    assert done.returncode == 0, done.stderr.decode()
    rows = (done.stdout[i : i + size + 1] for i in range(0, len(done.stdout), size + 1))
    return [(row[0], row[1:] if any(row[1:]) else b"\0") for row in rows]


def check_against_pari(E, export, cases):
    """Returns how many of the cases were multiplied, and not refused."""
    point, multiple = in_pari(E)
    is_limited = export.method == "cyclic-window" and export.options.get("reduce") != "full"
    found = answers(build(export.folder), E, cases)
    for (k, P), (status, data) in zip(cases, found, strict=True):
        if is_limited and not P.trace().is_zero():
            assert (status, data) == (NONZERO_TRACE, P.to_bytes())
        else:
            assert status == 0
            assert point(E.from_bytes(data)) == multiple(k, P), (k, P)
    return sum(status == 0 for status, _ in found)
