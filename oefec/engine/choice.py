"""From a method's name and options to its recording, and the rule behind "auto"."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec.backends.recoders import MAX_COLUMN_BITS, MAX_LOOKAHEAD_DEGREE
from oefec.engine.labels import method_name
from oefec.formulas.coordinates.system import Coordinates
from oefec.methods import glv
from oefec.methods.cyclic_window import fastest_options
from oefec.methods.listing import ListedMethod, Method, Options
from oefec.methods.registry import JOINT_METHODS, METHODS
from oefec.plans.facts import CurveFacts
from oefec.plans.known import NOTHING
from oefec.plans.law import CASES, EDWARDS, Law, choose_law, fastest_law, law_with_frobenius
from oefec.plans.recording import Recording
from oefec.plans.steps import NO_OPERATORS, Recorder, Step, Value

# With fewer bits beyond those of q, a scalar does not pay for the cyclic window's table.
_FROBENIUS_MARGIN = 24
# In a smaller field, the additions that the lookahead saves take no longer than its recoding. The
# second figure is for the quick additions that fill the lanes: a batch's, and Edwards coordinates'.
_LEAST_LOOKAHEAD_BITS = 185, 280
_WAYS, _ALGORITHMS = ("coordinates", "doubling", "frobenius"), ("mul", "inverse")  # of every method
MAX_RECORDED_BITS = 2**21  # of the scalars of one plan together, each counted as the longest
_BINARY_KERNELS = 576  # OEF_GF2_MAX_DEGREE; the rule is the same in a build without kernels


@dataclass(frozen=True)
class Choice:
    name: str
    function: Method
    law: Law
    options: Options
    listed: ListedMethod | None = None

    @property
    def needs_proof(self) -> bool:
        """Unless the list says what it requires, and how it takes the other points."""
        listed = self.listed
        if listed is None or self.options.keys() & listed.for_any_point.keys():
            return True
        return listed.requires != NOTHING and not listed.for_any_point

    @property
    def requires(self) -> str:
        assert self.listed is not None
        return self.listed.requires

    def for_any_point(self) -> Choice:
        assert self.listed is not None
        return replace(self, options={**self.options, **self.listed.for_any_point})

    def record(self, facts: CurveFacts, k: int, curve: object = None) -> Recording:
        """`curve` is what a user's method sees as `group.curve`."""
        steps, result = self._steps(facts, curve, 1, lambda group: (group.input, k))
        digits_call = self.listed and self.listed.digits_call
        call = digits_call(facts, k, self.options) if digits_call else None
        cover = self.options.get("cover") if self.listed else None
        return Recording((k,), self.name, self.law, steps, result, call, cover)

    def record_sum(self, facts: CurveFacts, scalars: Sequence[int], curve: object) -> Recording:
        """The same for a method of several points."""
        if not scalars:
            raise ValueError("a plan needs at least one scalar")
        if len(scalars) * max(64, *map(int.bit_length, scalars)) > MAX_RECORDED_BITS:
            raise ValueError(
                "a method of several points is recorded step by step, for up to 2^21 bits of "
                'scalars, where each counts as the longest and as 64 at least; use method="auto"'
            )
        steps, result = self._steps(
            facts, curve, len(scalars), lambda group: ([*group.inputs], [*scalars])
        )
        return Recording(tuple(scalars), self.name, self.law, steps, result)

    def _steps(
        self,
        facts: CurveFacts,
        curve: object,
        inputs: int,
        arguments: Callable[[Recorder], tuple[object, object]],
    ) -> tuple[tuple[Step, ...], int | None]:
        with uncounted(), progress("Recording the plan") as advance:
            group = _MethodRecorder(facts, curve, advance, inputs)
            try:
                result = self.function(group, *arguments(group), **self.options)
            except TypeError as error:
                # None cannot explain itself as the other points do, and most methods start from it.
                if "operand type" in str(error) and "'NoneType'" in str(error):
                    raise TypeError(f"{error}; group.zero is None, and {NO_OPERATORS}") from error
                raise
        return tuple(group.steps), None if result is group.zero else group.number(result)


class _MethodRecorder(Recorder):
    """The group that methods are handed, which knows the list of methods."""

    def _multiply(self, P: Value, k: int, method: str | Method, options: Options) -> object:
        self.number(P)
        if callable(method):
            return method(self, P, k, **options)
        if ways := [name for name in (*_WAYS, *_ALGORITHMS, "case") if name in options]:
            raise TypeError(
                f"{ways[0]}= holds for a whole plan, so group.multiply cannot take it; give "
                "it where you name your own method"
            )
        choice = choose(self.facts, k, method, options)
        if method == "auto" and choice.requires != NOTHING:  # as k * P, it is right for every P
            choice = choice.for_any_point()
        return choice.function(self, P, k, **choice.options)


def choose(facts: CurveFacts, k: int, method: str | Method, options: Options) -> Choice:
    """Checks the request, and fills in the law, and the table or the width."""
    coordinates, doubling = options.pop("coordinates", "auto"), options.pop("doubling", "auto")
    is_own = callable(method) and "frobenius" in options and _takes(method, "frobenius")
    frobenius = None if is_own else options.pop("frobenius", None)
    algorithms = _pop_algorithms(method, options)
    if isinstance(method, type) and issubclass(method, Coordinates):
        raise TypeError(f"{method.__name__} is no method; pass it as coordinates={method.__name__}")
    if callable(method):
        law = choose_law(facts, coordinates, doubling, frobenius=frobenius).naming(
            facts, **algorithms
        )
        return Choice(method_name(method, options), method, law, options)
    one_of(method, ("auto", *METHODS), "method")
    _check_names(method, () if method == "auto" else METHODS[method].option_names, options)
    preferred = None
    if method == "auto":
        method = _automatic_method(facts, k)
        has_long_runs = method in ("wnaf", "glv") and doubling == "auto"
        bits = k.bit_length() if method == "wnaf" or facts.is_ordinary_binary else 0
        preferred = fastest_law(facts, bits) if has_long_runs else None
        options = {}
        if method == "cyclic-window":
            preferred, options = law_with_frobenius(facts), fastest_options(facts)
            is_quick = coordinates == "affine" or (coordinates, preferred) == ("auto", EDWARDS)
            if _lookahead_pays(facts, k, is_quick):
                method, options = "cyclic-window-lookahead", {}
    if method == "glv" and doubling == "auto" and facts.symmetries.fourq:
        preferred = EDWARDS  # only there do its maps run as chains
    listed = METHODS[method]
    if options.get(listed.way_around or "") is None and (obstacle := listed.obstacle(facts)):
        raise ValueError(f'{method} does not apply: {obstacle}; use "wnaf" or k * P')
    if "case" in options:
        if doubling != "auto":
            raise TypeError("give case= or doubling=, not both")
        case = integer(options.pop("case"), "case", least=1, most=len(CASES))
        if case > 1 and facts.field.characteristic() <= 3:
            raise ValueError(f"case {case} needs a characteristic above 3; use case=1")
        doubling = CASES[case]
    law = choose_law(facts, coordinates, doubling, preferred or listed.law, frobenius)
    law = law.naming(facts, **algorithms)
    return Choice(method, listed.function, law, listed.settle(facts, k, options), listed)


def choose_joint(facts: CurveFacts, method: str | Method, options: Options) -> Choice:
    """The same for a method of several points."""
    if callable(method):
        return choose(facts, 0, method, options)
    one_of(method, JOINT_METHODS, "method of several points")
    listed = JOINT_METHODS[method]
    ways = {name: options.pop(name) for name in _WAYS if name in options}
    law = choose_law(facts, **ways).naming(facts, **_pop_algorithms(method, options))
    _check_names(method, listed.option_names, options)
    return Choice(method, listed.function, law, options, listed)


def _pop_algorithms(method: str | Method, options: Options) -> Options:
    """`mul=` and `inverse=`, unless a user's method has options of its own by those names."""
    given = [name for name in _ALGORITHMS if name in options]
    return {n: options.pop(n) for n in given if not (callable(method) and _takes(method, n))}


def _check_names(method: str, allowed: Sequence[str], options: Options) -> None:
    for option in options:
        if option not in allowed:
            known = ", ".join((*allowed, *_WAYS, *_ALGORITHMS))
            raise TypeError(f"the method {method!r} has no option {option!r}; it has {known}")


def _takes(function: Method, keyword: str) -> bool:
    try:
        inspect.signature(function).bind_partial(**{keyword: None})
    except (TypeError, ValueError):
        return False
    return True


def _automatic_method(facts: CurveFacts, k: int) -> str:
    if not frobenius_pays(facts, k.bit_length()):
        return "glv" if glv.pays(facts, k.bit_length()) else "wnaf"
    if not METHODS["tau-naf"].obstacle(facts):
        return "tau-naf"
    # Where the group runs compiled, recoding in Python would take longer than phi saves.
    has_kernel = facts.field.characteristic() == 2 and facts.field.degree() <= _BINARY_KERNELS
    return "wnaf" if has_kernel and facts.degree > MAX_COLUMN_BITS else "cyclic-window"


def _lookahead_pays(facts: CurveFacts, k: int, is_quick: bool) -> bool:
    """Below m = 9 nearly every column is one term already. A scalar of less than half the field's
    length leaves digits at zero, which carries would fill."""
    field_bits = facts.degree * facts.q.bit_length()
    is_long = 2 * k.bit_length() >= field_bits >= _LEAST_LOOKAHEAD_BITS[is_quick]
    return is_long and 9 <= facts.degree <= MAX_LOOKAHEAD_DEGREE


def frobenius_pays(facts: CurveFacts, scalar_bits: int) -> bool:
    is_long = scalar_bits > facts.q.bit_length() + _FROBENIUS_MARGIN
    return is_long and facts.counts_quickly and facts.frobenius_obstacle() is None
