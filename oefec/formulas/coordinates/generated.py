"""The formulas that the build compiles, as the C source of _core/formula/generated.inc.

The kernel finds one by its fingerprint, so any class that has the same program gets the same code.
Every other program is interpreted.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.formulas.coordinates.roles import roles
from oefec.formulas.coordinates.tracing import LOOP, formulas_of
from oefec.formulas.programs.c_source import function_body
from oefec.formulas.programs.program import FieldProgram, value_of

_ANY = 7  # a parameter that no class treats in a special way
_MAIN_LOOP, _END = ("double", "add_mixed"), ("denominator", "rescale")
# For each list of the kernel: a system, the values of its a, and the roles. The more a kernel
# inlines, the shorter is the list that it compiles.
_LISTS: dict[str, list[tuple[str, str, tuple[int, ...], tuple[str, ...]]]] = {
    "HOTTEST": [("mixed", "repeated", (0, -3, _ANY), _MAIN_LOOP)],
    "MAIN": [
        ("mixed", "repeated", (0, -3, _ANY), _MAIN_LOOP),
        ("lim-hwang", "chained", (_ANY,), ("add_mixed", *LOOP)),
    ],
    "ODD": [
        ("mixed", "repeated", (0, -3, _ANY), (*_MAIN_LOOP, *_END)),
        ("mixed", "repeated", (-3,), ("add",)),
        ("lim-hwang", "repeated", (-3,), (*_MAIN_LOOP, "add")),
        ("lim-hwang", "chained", (_ANY,), ("add_mixed", *LOOP)),
        ("edwards", "repeated", (-1,), ("double", "add", "negate", *LOOP)),
    ],
    "BINARY": [
        ("lopez-dahab", "repeated", (0, 1, _ANY), _MAIN_LOOP),
        ("lambda", "repeated", (0, 1, _ANY), (*_MAIN_LOOP, "negate_addend")),
    ],
    "EDWARDS": [("edwards", "repeated", (-1,), ("double", "add", "negate", *LOOP))],
    "LAMBDA": [("lambda", "repeated", (_ANY,), (*_MAIN_LOOP, "add"))],
}


def _programs(kernel_list: str) -> Iterator[tuple[FieldProgram, str]]:
    for coordinates, doubling, shapes, wanted in _LISTS[kernel_list]:
        for a, b in product(shapes, (1, _ANY)):
            parameters = {"a": Fraction(a), "b": Fraction(b), "d": Fraction(_ANY)}
            formulas = formulas_of(
                SYSTEMS[coordinates, doubling],
                lambda c, known=parameters: value_of(c, known, Fraction(1)) == 0,  # type: ignore[misc]
            )
            for role in wanted:
                yield roles(formulas, carries=True)[role], f"{formulas.system.__name__}: {role}"


def generated_source() -> str:
    titles: dict[FieldProgram, str] = {}
    members = {}
    for kernel_list in _LISTS:
        found = dict(reversed([*_programs(kernel_list)]))
        titles |= {program: title for program, title in found.items() if program not in titles}
        members[kernel_list] = sorted([*titles].index(program) for program in found)
    lines = [
        "/* Written by oefec/formulas/coordinates/generated.py. Change the formulas, not this. */"
    ]
    for number, (program, title) in enumerate(titles.items()):
        body = (f"    {statement}" for statement in function_body(program))
        lines += ["", f"/* {title} */", f"FORMULA({number}) {{", *body, "    return true;", "}"]
    fingerprints = ", ".join(f"UINT64_C({program.fingerprint():#x})" for program in titles)
    lines += [
        "",
        f"#define OEF_GENERATED {len(titles)}",
        f"#define OEF_FINGERPRINTS {fingerprints}",
    ]
    for kernel_list, numbers in members.items():
        calls = " ".join(f"X({number}, __VA_ARGS__)" for number in numbers)
        lines.append(f"#define OEF_{kernel_list}_FORMULAS(X, ...) {calls}")
    return "\n".join(lines) + "\n"
