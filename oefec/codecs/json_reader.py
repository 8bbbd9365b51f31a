"""Reading the JSON format of the Standard curve database, std-curves."""

from collections.abc import Sequence
from functools import partial

from oefec._base.arguments import MAX_FIELD_BITS, brief
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.names import is_name
from oefec.codecs import sec1
from oefec.codecs.document import FormatError, Node
from oefec.codecs.forms import PARAMETERS, SHORT, weierstrass, without_characteristics
from oefec.codecs.parameters import CurveFile, Entry, Parameters
from oefec.engine.forms import FORMS, Form
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.fields.items import ONE
from oefec.formulas.models.weierstrass import Affine, Weierstrass

VERSION = 1
_READ = "name", "field", "form", "params", "generator", "order", "cofactor", "oefec"


def read_json(root: Node) -> CurveFile:
    if isinstance(root.value, list):
        return CurveFile([*map(_entry, root.items())], {})
    _check_version(root)
    if curves := root.get("curves"):
        return CurveFile([*map(_entry, curves.items())], root.others("curves", "oefec"))
    return CurveFile([_entry(root)])


def _check_version(node: Node) -> None:
    if (own := node.get("oefec")) and own["version"].number() > VERSION:
        own.fail("a later oefec wrote this; upgrade oefec to read it")


def _entry(node: Node) -> Entry:
    if name := (stated.text() if (stated := node.get("name")) else None):
        node = Node(node.value, f"{node.source}, curve {name!r}", node.place)
    aliases = node.value.get("aliases")
    labels = [*(aliases if isinstance(aliases, list) else [aliases]), node.value.get("oid")]
    texts = [label for label in labels if isinstance(label, str) and label]
    return Entry(node, name, texts, partial(_parameters, node, name))


def _parameters(entry: Node, name: str | None, backend: str) -> Parameters:
    _check_version(entry)
    field, basis = _field(entry["field"], backend), entry["field"].get("basis")
    if not (basis and basis.choice("poly", "polynomial", "normal") == "normal"):
        return _in_basis(entry, name, _Elements(field))
    try:
        entry["order"]  # without which the guess cannot be checked
        return _in_basis(entry, name, _Elements(field, field.normal_basis(field.gen())))
    except ValueError as error:
        raise wrong_basis(entry, error) from error


def wrong_basis(entry: Node, error: ValueError) -> FormatError:
    """The format does not say which normal basis it means. That of the modulus's roots is tried, as
    in X9.62, and is believed only if the stated order holds."""
    cause = str(error).removeprefix(entry.source).lstrip(",: ")
    return FormatError(
        f"{entry.source}: it is in a normal basis, and cannot be read in that of the roots of "
        f"its polynomial ({cause}); use an entry in a polynomial basis"
    )


def _coefficients(polynomial: Node, base: Field, degree: int) -> list[FieldElement]:
    """Of at most that degree, constant first. One in a tower's base may be a polynomial too."""
    found: dict[int, FieldElement] = {}
    for term in polynomial.items():
        power, coefficient = term["power"].number(), term["coeff"]
        if not 0 <= power <= degree:
            term["power"].fail(f"the power must lie between 0 and {degree}")
        if power in found:
            term["power"].fail(f"the power {power} appears twice")
        if isinstance(coefficient.value, list) and base.degree() > 1:
            found[power] = _from_terms(coefficient, base)
        else:
            found[power] = base(_residue(coefficient, base.characteristic()))
    return [found.get(power, base.zero()) for power in range(degree + 1)]


def _from_terms(polynomial: Node, field: Field) -> FieldElement:
    return field(_coefficients(polynomial, field.base_ring(), field.relative_degree() - 1))


def _residue(node: Node, p: int) -> int:
    if abs(number := node.number()) >= p:
        node.fail(f"{brief(number)} is not below p = {brief(p)}")
    return number


def _field(node: Node, backend: str, depth: int = 0) -> Field:
    stated = node.get("type")  # optional in the format
    guess = "Prime" if node.get("p") else "Binary" if node.get("basis") else "Extension"
    kind = stated.choice("Prime", "Binary", "Extension", "Tower") if stated else guess
    if kind == "Tower" or (kind == "Extension" and isinstance(node["base"].value, dict)):
        if depth > MAX_FIELD_BITS.bit_length():
            node.fail("the tower has too many levels")
        base = _field(node["base"], backend, depth + 1)
    else:
        p = 2 if kind == "Binary" else node["p" if kind == "Prime" else "base"].number()
        with node.checking():
            if (base := GF(p, backend=backend)).degree() > 1:
                node.fail(f"{brief(p)} is not a prime")
    if kind == "Prime":
        return base
    if not 1 <= (degree := node["degree"].number()) <= MAX_FIELD_BITS:
        node["degree"].fail(f"the degree must lie between 1 and {MAX_FIELD_BITS:,}")
    modulus, name = _coefficients(node["poly"], base, degree), node.get("name")
    if not modulus[-1]:
        node["poly"].fail(f"the modulus does not have the degree {degree}")
    with node.checking():
        field: Field = base.extension(modulus, name.value if name and is_name(name.value) else None)
    return field


class _Elements:
    """With `normal`, the bits are coordinates in that field's basis, the first on the left."""

    def __init__(self, field: Field, normal: Field | None = None) -> None:
        self.field, self.normal = field, normal

    def read(self, node: Node) -> FieldElement:
        field, p, m = self.field, self.field.characteristic(), self.field.degree()
        if isinstance(node.value, dict):
            if polynomial := node.get("poly"):
                if node.get("raw") or self.normal:
                    node.fail('give "raw" or, in a polynomial basis, "poly", but not both')
                return _from_terms(polynomial, field)
            node = node["raw"]
        if p > 2:
            if m > 1 and abs(node.number()) >= p:
                node.fail('in an extension field "raw" is a constant, below p; use "poly"')
            return field(node.number())  # the BADA55 curves state a hash, unreduced
        if not 0 <= (bits := node.number()) < field.order():
            node.fail(f"an element of this field is a number of at most {m} bits")
        return self.from_bits(bits)

    def from_bits(self, bits: int) -> FieldElement:
        if not self.normal:
            return self.field.from_integer(bits)
        coordinates = map(int, f"{bits:0{self.field.degree()}b}")
        return self.field(self.normal.from_normal_coordinates(coordinates))

    def to_bits(self, a: FieldElement) -> int:
        if not self.normal:
            return a.to_integer()
        return int("".join(map(str, self.normal(a).normal_coordinates())), 2)


def _in_basis(entry: Node, name: str | None, elements: _Elements) -> Parameters:
    kind = entry["form"].choice(*PARAMETERS)
    with entry["params"].checking():
        given = [elements.read(entry["params"][key]) for key in PARAMETERS[kind]]
        form = FORMS[kind](*given) if kind in FORMS else None
    invariants = form.invariants if form else weierstrass(*given) if kind == SHORT else given
    own = entry.get("oefec")
    about = {key: value for key, value in entry.others(*_READ).items() if value is not None}
    if elements.normal:
        about = without_characteristics(about, "discriminant", "j_invariant")
    return Parameters(
        invariants,
        _generator(entry.get("generator"), invariants, form, elements),
        _number(entry.get("order")),
        _number(entry.get("cofactor")),
        _number(own and own.get("curve_order")),
        elements.normal is not None,
        name,
        about,
        form,
    )


def _number(node: Node | None) -> int | None:
    return node.number() if node else None


def _is_blank(node: Node | None) -> bool:
    return not node or (isinstance(node.value, dict) and not (node.get("raw") or node.get("poly")))


def _generator(
    node: Node | None, invariants: Sequence[FieldElement], form: Form | None, elements: _Elements
) -> Affine:
    if not node or all(_is_blank(node.get(c)) for c in "xy"):
        return None
    with node.checking():
        if not form and _is_blank(node.get("y")):
            xy = _encoded_point(node, invariants, elements)
        else:
            xy = x, y = elements.read(node["x"]), elements.read(node["y"])
            if form and not form.holds(ONE, x, y, False):
                node.fail("the generator is not on the curve")
            xy = form.image(x, y) if form else xy
    return xy or node.fail("the generator is not a finite point of the curve")


def _encoded_point(node: Node, invariants: Sequence[FieldElement], elements: _Elements) -> Affine:
    """X9.62 prints its generators compressed, and the database has some so, in "x"."""
    x = node["x"].get("raw") if isinstance(node["x"].value, dict) else node["x"]
    number = x.number() if x else 0
    if number < 256 ** sec1.element_size(elements.field):
        node.fail('"y" is missing, and "x" is no compressed point; give y, or 02 or 03 before x')
    data = number.to_bytes(-(-number.bit_length() // 8), "big")
    numbering = sec1.Numbering(elements.from_bits, elements.to_bits) if elements.normal else None
    return sec1.decode(Weierstrass(invariants), data, numbering)
