"""The searches and the audit."""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import asdict
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

import click

import oefec
from oefec._base.display import Sheet, in_one_unit
from oefec._base.files import as_path
from oefec.cli.common import ABOUT_CURVES, CURVE, MACHINE, NUMBER, TIMED, command, output
from oefec.cli.search_file import saving
from oefec.explore.audit import SECURITY
from oefec.explore.candidates import MODELS, model_of
from oefec.explore.cluster import connected
from oefec.explore.curves import MOST_JOBS, WEAKNESSES, Search
from oefec.explore.levels import strength_of
from oefec.explore.shipped_tables import SEARCHES, beside_the_paper, entry_texts
from oefec.explore.tables import COVER_RULES


@command("find-table 11 --bits 16", "find-table")
@click.argument("m", type=int)
@click.option("-L", "--size", "L", type=int, help="The table size; by default the cheapest.")
@click.option("--bits", type=int, help="The bits of a digit.")
@click.option("--cover", type=click.Choice(COVER_RULES), default=COVER_RULES[0], show_default=True)
@click.option("--signed/--unsigned", default=True, show_default=True)
@click.option("--exhaustive", type=NUMBER, default=50_000, show_default=True, help="Tables a size.")
@click.option("--width", type=int, default=8, show_default=True, help="Tables kept beyond that.")
@click.option("--seed", type=int, default=0, show_default=True)
def find_table(as_json: bool, **options: Any) -> None:
    """Search for the best window table for degree M."""
    if options["bits"] is None and (options["L"] is None or options["cover"] == "carrying"):
        raise click.UsageError("give --bits, or --size with the optimal cover")
    found, bits = oefec.find_table(**options), options["bits"]
    data = {
        "L": found.table.L,
        "terms a column": float(found.average),
        "bound": float(found.lower_bound),
        "additions": bits and float(found.total(bits)),
        "proved": found.is_proved,
        "entries": entry_texts(found),
    }
    row = [*{**data, "entries": " ".join(entry_texts(found))}.values()]
    notes = [f"Among {found.family}.", "An entry shows its coefficients of 1, phi, phi^2, ..."]
    output(as_json, {**data, "family": found.family}, Sheet("", [*data], [row], notes))


@command("best-tables 13", "best-tables")
@click.argument(
    "m", required=False, type=click.Choice(sorted({str(s[1]) for s in SEARCHES}, key=int))
)
def best_tables(m: str | None, as_json: bool) -> None:
    """Show the best tables known beside the paper's Table 2, for degree M or for all."""
    degrees = [int(m)] if m else sorted({search[1] for search in SEARCHES})
    rows = [row for degree in degrees for row in beside_the_paper(degree)]
    headings = [heading for heading in rows[0] if heading != "entries"]
    notes = [
        "greedy, optimal: the paper's table with those covers. best table: with optimal covers.",
        "bound: by counting, for any table. carrying: cyclic-window-search, on a sample.",
    ]
    cells = [[row[heading] for heading in headings] for row in rows]
    output(as_json, rows, Sheet("Mean terms a column", headings, cells, notes))


@command("find-fields 32 --security 128", "find-fields")
@click.argument("word_size", type=int, required=False)
@click.argument("group_bits", type=int, required=False)
@click.option("--security", type=float, help="The level in bits, in place of GROUP_BITS.")
@click.option(
    "--subfield/--general",
    default=None,
    help="For curves over GF(p), as by default with --security; or over the whole field.",
)
@click.option("--per-size", type=int, default=1, show_default=True, help="Fields a length of p.")
@MACHINE
@TIMED
def find_fields(as_json: bool, **options: Any) -> None:
    """List the optimal extension fields for a word size and a level, the fastest first."""
    if options["word_size"] is None and options["machine"] is None:
        raise click.UsageError("give WORD_SIZE or --machine")
    if (options["group_bits"] is None) == (options["security"] is None):
        raise click.UsageError("give either GROUP_BITS or --security")
    found = oefec.find_fields(**options)
    data = [
        {**vars(f), "field": repr(f.field), "m": f.field.degree(), "kernel": f.field.kernel}
        | {"memory": f.memory and f.memory._asdict()}
        for f in found
    ]
    level = "--group-bits {group_bits}" if options["group_bits"] else "--security {security:g}"
    output(as_json, data, _fields_sheet(found, level.format(**options)))


def _fields_sheet(found: list[oefec.FoundField], level: str) -> Sheet:
    if not found:
        advice = "No field of this word size has such curves. Try another size, or --general."
        return Sheet("", (), (), [advice])
    columns: dict[str, Sequence[object]] = {
        "p": [f"2^{f.n} - {f.c}" for f in found],
        "m": [f.field.degree() for f in found],
        "omega": [f.omega for f in found],
        "group bits": [f.group_bits for f in found],
        "security": [f.security for f in found],
        "headroom": [f.headroom for f in found],
    }
    if found[0].cycles:
        columns["cycles"] = [f"{f.cycles:,}" for f in found]
        columns["RAM (bytes)"] = [f.memory and f.memory.ram for f in found]
    else:
        columns["kernel"] = [f.field.kernel for f in found]
    times = {
        "product": [f.mul_seconds for f in found],
        "k * P": [f.multiply_seconds for f in found],
    }
    columns |= (in_one_unit(heading, column) for heading, column in times.items() if any(column))
    first = found[0]
    kind = (
        "curves over GF(p)" if first.subfield_degree == 1 else "general curves, which PARI counts"
    )
    notes = [
        "security: the bits of work of rho, or of index calculus if that is less.",
        "headroom: the bits that a coefficient of a product leaves free in two words.",
        *["Some c are above sqrt(2^n), so a reduction may take one more fold."]
        * any(f.c**2 > 2**f.n for f in found),
        *["cycles: predicted for k * P, by the cyclic window over GF(p) and else by wnaf."]
        * bool(first.cycles),
        f"The figures are for {kind}. For one at this level, run:",
        f"oefec find-curves 2^{first.n}-{first.c} {first.field.degree()} {level}",
    ]
    return Sheet("", [*columns], [*zip(*columns.values(), strict=True)], notes, labels=2)


@command("find-curves 2^29-3 7 --count 3 --checkpoint search.json", "find-curves")
@click.argument("p", type=NUMBER)
@click.argument("m", type=NUMBER, required=False)
@click.option("--modulus", help="By default the least binomial, or a sparse polynomial.")
@click.option("--count", type=NUMBER, default=1, show_default=True)
@click.option("--seed", type=NUMBER, default=0, show_default=True)
@click.option("--security", type=float, help="The level in bits; it chooses the subfield.")
@click.option("--group-bits", type=int, help="The least length of the prime; likewise.")
@click.option("--subfield-degree", type=int, help="Of the curves' own field; M for general curves.")
@click.option("-a", type=NUMBER, help="In y^2 = x^3 + ax + b, by default -3; or Edwards' a.")
@click.option("--cofactor", type=NUMBER, help="Of general curves.")
@click.option("--twist-cofactor", type=NUMBER, help="The twist's order is this times a prime.")
@click.option("--model", type=click.Choice(MODELS), default=MODELS[0], show_default=True)
@click.option(
    "--candidates",
    type=click.File("rb"),
    help="Your own equations, one a line, such as '2, 26*x^5'; - is the standard input.",
)
@click.option("--weak", type=click.Choice(WEAKNESSES), help="Find curves with this weakness.")
@click.option(
    "--checkpoint", type=click.Path(dir_okay=False, path_type=Path), help="To resume from."
)
@click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), default=1, help="Processes on this machine."
)
@click.option("--scheduler", metavar="ADDRESS", help="Of a Dask cluster that has oefec.")
@click.option("--save", type=click.Path(dir_okay=False), help="A std-curves file to write.")
@click.option("--overwrite", is_flag=True, help="Let --save replace whatever is there.")
def find_curves(
    p: int,
    m: int | None,
    modulus: str | None,
    checkpoint: Path | None,
    jobs: int,
    scheduler: str | None,
    save: str | None,
    overwrite: bool,
    candidates: Any,
    as_json: bool,
    **options: Any,
) -> None:
    """Search for curves over GF(P^M) with a large group of prime order."""
    field, path = oefec.GF(p, m, modulus), None if save is None else as_path(save, "--save")
    if path and checkpoint and path.resolve() == as_path(checkpoint, "--checkpoint").resolve():
        raise click.UsageError("--save would replace the checkpoint; name another file")
    if scheduler is not None and jobs != 1:
        raise click.UsageError("give --jobs or --scheduler, not both")
    search = Search(field, candidates=candidates and _equations_in(candidates), **options)
    with saving(search, path, overwrite) if path else nullcontext():
        with nullcontext() if scheduler is None else connected(scheduler) as client:
            search.run(client, jobs, checkpoint=checkpoint)
        choices = candidates, options["security"], options["group_bits"], options["subfield_degree"]
        is_chosen = any(choice is not None for choice in choices)
        _show_curves(field, search.found(), bool(options["weak"]), is_chosen, as_json)


def _equations_in(file: Any) -> Iterator[str]:
    """The lines that are neither blank nor comments. They are read only as they are needed."""
    buffered = BufferedReader(file)
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    lines = TextIOWrapper(buffered, encoding, errors="replace")
    click.get_current_context().call_on_close(lines.close)
    return filter(None, (line.partition("#")[0].strip() for line in lines))


def _show_curves(
    field: oefec.Field,
    curves: list[oefec.EllipticCurve],
    are_weak: bool,
    is_chosen: bool,
    as_json: bool,
) -> None:
    """`is_chosen` says whether the user's options settled the subfield."""
    data, rows = [], []
    for E in curves:
        prime = cofactor = None
        with suppress(ValueError):  # the order of a supersingular curve may defy factoring
            prime, cofactor = E.subgroup_order(), E.cofactor()
        invariants = [a.to_integer() for a in E.a_invariants()]
        level = {} if are_weak else {"security": int(strength_of(E).security)}
        group = {"order": E.order(), "subgroup_order": prime, "cofactor": cofactor, **level}
        model, coefficients = model_of(E)
        own = {"model": model, "coefficients": [c.to_integer() for c in coefficients]}
        data.append({"field": repr(field), "a_invariants": invariants, **own, **group})
        equation = E.engine.write_equation(latex=False)
        rows.append((equation, prime and prime.bit_length(), cofactor, *level.values()))
    headings = "curve", "bits of the prime", "cofactor", *["security"] * (not are_weak)
    notes = []
    if curves and not are_weak and (facts := curves[0].engine.facts).degree > 1:
        notes.append(
            f"The curves are defined over a subfield of {facts.q.bit_length()} bits, and "
            "their points over it go into the cofactor."
            + " For a longer prime, give --security or --group-bits."
            * (not is_chosen)
        )
    output(as_json, data, Sheet(repr(field), headings, rows, notes))


@command("audit lee-chee-e3", more=ABOUT_CURVES)
@click.argument("curve", type=CURVE)
@click.option("--seconds", type=float, default=10, show_default=True, help="For each long step.")
@click.option(
    "--security", type=float, default=SECURITY, show_default=True, help="The level, in bits."
)
def audit(curve: oefec.EllipticCurve, seconds: float, security: float, as_json: bool) -> None:
    """Hold CURVE against the known attacks, and say what was not checked."""
    result = oefec.audit(curve, seconds=seconds, security=security)
    output(as_json, [*map(asdict, result.findings)], result.sheet())
