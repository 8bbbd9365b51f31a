"""The list of coordinate systems."""

from oefec.formulas.coordinates import direct_doubling as direct
from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.edwards import Edwards
from oefec.formulas.coordinates.jacobian import Jacobian, Mixed
from oefec.formulas.coordinates.lambda_projective import Lambda
from oefec.formulas.coordinates.lim_hwang import Chained, LimHwang
from oefec.formulas.coordinates.lopez_dahab import LopezDahab
from oefec.formulas.coordinates.projective import Projective
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.coordinates.xyzz import XYZZ

# By the names for `coordinates=` and `doubling=`. The tests prove each, so oefec need not.
SYSTEMS: dict[tuple[str, str], type[Coordinates]] = {
    ("mixed", "repeated"): Mixed,
    ("jacobian", "repeated"): Jacobian,
    ("affine", "repeated"): Affine,
    ("lim-hwang", "repeated"): LimHwang,
    ("lim-hwang", "chained"): Chained,
    ("lopez-dahab", "repeated"): LopezDahab,
    ("projective", "repeated"): Projective,
    ("xyzz", "repeated"): XYZZ,
    ("edwards", "repeated"): Edwards,
    ("lambda", "repeated"): Lambda,
    ("affine", "mueller"): direct.MuellerQuadrupling,
    ("affine", "sakai-sakurai"): direct.SakaiSakurai,
    ("affine", "sakai-sakurai-always"): direct.SakaiSakuraiAlways,
    ("affine", "algorithm-a"): direct.AlgorithmA,
    ("affine", "algorithm-b"): direct.AlgorithmB,
    ("affine", "adachi-hirata"): direct.AdachiHirata,
}
NAMES = {system: names for names, system in SYSTEMS.items()}
