"""The recoder in C of the method "glv"."""

from oefec._core._native import GlvRecoder, Recoder
from oefec.backends.assembly import words
from oefec.backends.curve_kernels import CurveKernels
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.methods.glv import Basis, glv_tables
from oefec.plans.law import Law
from oefec.plans.steps import Recorder


def glv_recoder(
    kernels: CurveKernels,
    law: Law,
    w: int,
    endomorphisms: tuple[RawEndomorphism, ...],
    dimension: int,
) -> Recoder:
    """It takes shorter parts for a point that is known to lie in a stated subgroup."""
    facts, basis = kernels.facts, Basis(endomorphisms, dimension)
    group = Recorder(facts)
    entries = [group.number(Q) for table in glv_tables(group, group.input, basis, w) for Q in table]
    program, registers = kernels.compile_all(group.steps, entries, law)
    lattices = basis.lattice(), basis.lattice(facts.stated.subgroup_order)
    return GlvRecoder(program, words(registers), law, w, *lattices)
