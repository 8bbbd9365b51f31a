"""Elliptic-curve arithmetic over optimal extension fields: exact, countable and fast.

The names in `__all__` are the public interface; the modules behind them are private.
"""

from oefec._base.counting import OperationCounts, Tally, count_operations
from oefec._base.sage_names import absent_function as _absent_function
from oefec._base.version import __version__ as __version__
from oefec.arithmetic.element import FieldElement
from oefec.curves.abelian_group import AbelianGroup
from oefec.curves.batches import multiply_many, multiscalar
from oefec.curves.catalogue import curve, curve_names
from oefec.curves.curve import EllipticCurve
from oefec.curves.endomorphism import Endomorphism
from oefec.curves.files import load_curve, save_curves
from oefec.curves.fixed_base import FixedBase
from oefec.curves.isogeny import Isogeny
from oefec.curves.models import EdwardsCurve, MontgomeryCurve
from oefec.curves.plan import Plan
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.curves.proof import Proof, prove
from oefec.curves.rational_function import RationalFunction
from oefec.curves.sage_functions import (
    EllipticCurve_from_j,
    EllipticCurveIsogeny,
    discrete_log,
    polygen,
)
from oefec.curves.scalars import (
    decompose,
    expand,
    phi,
    plan,
    reduce_scalar,
    tau_naf,
    tau_naf_points,
    tau_naf_table,
)
from oefec.curves.trace import Trace, TracedStep
from oefec.engine.windows import average_matches, cover, optimal_table_size
from oefec.explore.audit import audit
from oefec.explore.comparison import compare
from oefec.explore.comparison_table import Comparison
from oefec.explore.curves import find_curves
from oefec.explore.fields import FoundField, find_fields
from oefec.explore.findings import Audit, Finding
from oefec.explore.measurement import Measurement
from oefec.explore.method_check import MethodCheck, check_method
from oefec.explore.sources import source, source_names
from oefec.explore.tables import FoundTable, best_tables, find_table
from oefec.export.folder import Export
from oefec.fields.embedding import Embedding
from oefec.fields.factory import GF, FiniteField
from oefec.fields.field import Field
from oefec.fields.field_array import FieldArray
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.formulas.coordinates.system import Coordinates
from oefec.integers.frobenius_integer import FrobeniusInteger
from oefec.integers.recoding.naf import naf
from oefec.integers.recoding.signed import SignedTable
from oefec.integers.recoding.window import Term, WindowTable, window_table
from oefec.integers.working import Division, Expansion
from oefec.machines.machine import Machine
from oefec.machines.memory import Memory
from oefec.papers.cell import Cell
from oefec.papers.claim import Check, Claim
from oefec.papers.claims import claims
from oefec.papers.cost_model import break_even, ladder_cost, signed_window_cost
from oefec.papers.index import plot, reproduce
from oefec.papers.report import write_report
from oefec.papers.table import Table
from oefec.plans.group import Group
from oefec.plans.steps import Step

__all__ = [
    "GF",
    "AbelianGroup",
    "Audit",
    "Cell",
    "Check",
    "Claim",
    "Comparison",
    "Coordinates",
    "Division",
    "EdwardsCurve",
    "EllipticCurve",
    "EllipticCurveIsogeny",
    "EllipticCurve_from_j",
    "Embedding",
    "Endomorphism",
    "Expansion",
    "Export",
    "Field",
    "FieldArray",
    "FieldElement",
    "Finding",
    "FiniteField",
    "FixedBase",
    "FoundField",
    "FoundTable",
    "FrobeniusInteger",
    "Group",
    "Isogeny",
    "Machine",
    "Measurement",
    "Memory",
    "MethodCheck",
    "MontgomeryCurve",
    "OperationCounts",
    "Plan",
    "Point",
    "PointArray",
    "Polynomial",
    "PolynomialRing",
    "Proof",
    "RationalFunction",
    "SignedTable",
    "Step",
    "Table",
    "Tally",
    "Term",
    "Trace",
    "TracedStep",
    "WindowTable",
    "audit",
    "average_matches",
    "best_tables",
    "break_even",
    "check_method",
    "claims",
    "compare",
    "count_operations",
    "cover",
    "curve",
    "curve_names",
    "decompose",
    "discrete_log",
    "expand",
    "find_curves",
    "find_fields",
    "find_table",
    "ladder_cost",
    "load_curve",
    "multiply_many",
    "multiscalar",
    "naf",
    "optimal_table_size",
    "phi",
    "plan",
    "plot",
    "polygen",
    "prove",
    "reduce_scalar",
    "reproduce",
    "save_curves",
    "signed_window_cost",
    "source",
    "source_names",
    "tau_naf",
    "tau_naf_points",
    "tau_naf_table",
    "window_table",
    "write_report",
]

__getattr__ = _absent_function
