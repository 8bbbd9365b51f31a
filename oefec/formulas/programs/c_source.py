"""A program as the body of a C function, in the macros of _core/formula/template.h."""

from collections.abc import Iterator

from oefec.formulas.programs.bounds import lazy_sums
from oefec.formulas.programs.program import FieldProgram
from oefec.formulas.programs.scheduling import Schedule, schedule

HEADROOM = 2  # what a kernel with lazy sums must have
TEMPORARIES = 10


def _written_in_place(scheduled: Schedule) -> dict[int, int]:
    """The outputs that can go straight to their coordinate of the result. That may be an operand,
    so its old value must be dead, and no guard may follow: a failure leaves the result alone."""
    (program, steps), last_use = scheduled, scheduled.last_uses()
    place = {number: i for i, step in enumerate(steps) for number in step}
    guards = [place[n] for n, op in enumerate(program.operations) if op.kind == "guard"]
    direct = {}
    for coordinate, output in enumerate(program.outputs):
        if output in place and place[output] > max(guards, default=-1):
            olds = [
                n for n, op in enumerate(program.operations) if op[::2] == ("input", coordinate)
            ]
            last = steps[place[output]][-1]
            read_after = program.operations[last].operands if last != output else ()
            if all(last_use[old] <= place[output] and old not in read_after for old in olds):
                direct[output] = coordinate
    return direct


def function_body(traced: FieldProgram) -> Iterator[str]:
    """Its constants are those of `schedule(traced)`, in their order."""
    program, steps = scheduled = schedule(traced)
    direct, lazy = _written_in_place(scheduled), lazy_sums(program, HEADROOM)
    registers = scheduled.registers(frozenset(direct))
    if max(registers.values(), default=0) >= TEMPORARIES:
        raise ValueError(f"a generated formula has {TEMPORARIES} temporaries")
    names = {number: f"T({register})" for number, register in registers.items()}
    names |= {number: f"AT(r, {coordinate})" for number, coordinate in direct.items()}
    names |= {number: f"AT(constants, {i})" for i, number in enumerate(scheduled.constants())}
    for number, (kind, operand, coordinate) in enumerate(program.operations):
        if kind == "input":
            names[number] = f"AT({'PQ'[operand]}, {coordinate})"
    for step in steps:
        operations = [program.operations[number] for number in step]
        arguments = (
            [*[names.get(number)] * (op.kind != "guard"), *(names[v] for v in op.operands)]
            for number, op in zip(step, operations, strict=True)
        )
        macro = "_".join(op.kind.upper() for op in operations) + "_LAZY" * (step[0] in lazy)
        yield f"{macro}({', '.join(str(name) for some in arguments for name in some)});"
    for coordinate, output in enumerate(program.outputs):
        if direct.get(output) != coordinate:
            kind, _, source = program.operations[output]
            if kind == "input" and source < coordinate:
                raise ValueError("a generated formula cannot move a coordinate of its operand up")
            yield f"COPY(AT(r, {coordinate}), {names[output]});"
