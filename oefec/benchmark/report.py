"""Running the comparisons, and showing them."""

import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from random import Random
from typing import Any, NamedTuple

from oefec._base.arguments import random_source
from oefec._base.display import Sheet, duration
from oefec._base.machine import cpu_name
from oefec.benchmark import (
    algorithms,
    array_jobs,
    batches,
    binary_curves,
    endomorphisms,
    everyday,
    extensions,
    field_libraries,
    harness,
    limit,
    logarithms,
    loops,
    microcontrollers,
    multiples,
    own_formulas,
    prime_curves,
    roots,
    searches,
    specialists,
    subfield_curves,
    windows,
)
from oefec.benchmark.rounds import Row


class Section(NamedTuple):
    title: str
    peer: str | None  # a Python distribution, a library of the harness, or OpenSSL
    run: Callable[[int, Random], Iterable[Row] | Sheet]


_NOT_CONSTANT = "which is constant-time where oefec is not"
SECTIONS = {
    "crrl": Section(f"crrl, {_NOT_CONSTANT}", "crrl", specialists.beside_crrl),
    "plonky3": Section("Arrays, for each element", "Plonky3", specialists.beside_plonky3),
    "numpy": Section("Arrays, for each element", "numpy", specialists.beside_numpy),
    "limit": Section("This CPU's multipliers", None, lambda *_: limit.show()),
    "multiply": Section("One point at a time", "cypari2", multiples.compare),
    "everyday": Section("Everyday calls", "cypari2", everyday.compare),
    "many": Section("Batches, on one thread", "cypari2", batches.beside_pari),
    "jobs": Section("Whole arrays on one thread, for each item", "cypari2", array_jobs.compare),
    "in-step": Section("Batches on curves with no subfield", None, batches.beside_the_loop),
    "batches": Section("Batches, beside oefec's other ways", None, batches.beside_itself),
    "loops": Section("Batches, beside the plain loop", None, loops.compare),
    "shapes": Section("Other fields and points", "cypari2", subfield_curves.compare),
    "glv": Section("Endomorphisms, beside the width-w NAF", None, endomorphisms.compare),
    "roots": Section("Lee's fields", "cypari2", roots.compare),
    "extensions": Section("Towers", "cypari2", extensions.compare),
    "flint": Section("Elements", "python-flint", field_libraries.beside_flint),
    "galois": Section("Arrays, for each element", "galois", field_libraries.beside_galois),
    "fastecdsa": Section("Prime curves", "fastecdsa", prime_curves.beside_fastecdsa),
    "coincurve": Section(
        f"libsecp256k1, {_NOT_CONSTANT}", "coincurve", prime_curves.beside_coincurve
    ),
    "openssl": Section(f"OpenSSL's ECDH, {_NOT_CONSTANT}", "OpenSSL", binary_curves.compare),
    "search": Section("find_curves, for each curve", "cypari2", searches.compare),
    "log": Section("Discrete logarithms over GF(p^3)", "cypari2", logarithms.compare),
    "formulas": Section("A user's Jacobian class", None, own_formulas.compare),
    "windows": Section("The cheaper windows", None, lambda _, rng: windows.recodings(rng)),
    "lookahead": Section("The lookahead, beside optimal covers", None, windows.compare),
    "algorithms": Section("Named algorithms", None, lambda _, rng: algorithms.compare(rng)),
    "machines": Section("Exported C", None, lambda _, rng: microcontrollers.compare(rng)),
}


def _version(peer: str) -> str:
    if peer in harness.CRATES:
        return harness.version(peer)
    with suppress(PackageNotFoundError):
        if found := binary_curves.openssl_version() if peer == "OpenSSL" else version(peer):
            return found
    raise harness.PeerAbsentError(f"{peer} is absent")


def machine() -> str:
    return f"{cpu_name()}; Python {platform.python_version()}"


def run_sections(
    names: Sequence[str], rounds: int, seed: int
) -> Iterator[tuple[dict[str, Any], Sheet]]:
    """Each as data and as a sheet."""
    for name in names or SECTIONS:
        title, peer, run = SECTIONS[name]
        data: dict[str, Any] = {"section": name, "peer": peer, "peer_version": None, "rows": []}
        try:
            found = data["peer_version"] = peer and _version(peer)
        except harness.PeerAbsentError as reason:
            yield data, Sheet("", (), (), [f"{reason}, so {name!r} is not compared."])
            continue
        result = run(rounds, random_source(seed))
        if isinstance(result, Sheet):
            rows = [dict(zip(result.headings, row, strict=True)) for row in result.rows]
            yield {**data, "rows": rows}, result
        else:
            rows = [row.figures() for row in result]
            yield (
                {**data, "rows": rows},
                _sheet(f"{title} ({peer} {found})" if peer else title, rows),
            )


def _sheet(title: str, rows: list[dict[str, Any]]) -> Sheet:
    headings = "Work", "Kernel", "Time", "Against", "Its time", "Ratio", "Quartiles"
    cells = [
        (
            *(row["work"], row["kernel"], duration(row["seconds"])),
            row["peer"] + (", constant-time" if row["peer_is_constant_time"] else ""),
            duration(row["peer_seconds"]),
            f"{_rounded(row['ratio'])} x {row['ratio_is']}",
            "-".join(map(_rounded, row["quartiles"])),
            *(over and _rounded(over) for over in (row["over_parts"], row["over_limit"])),
        )
        for row in rows
    ]
    return Sheet(title, (*headings, "x parts", "x limit"), cells)


def _rounded(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}"
