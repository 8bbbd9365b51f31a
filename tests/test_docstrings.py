"""The API reference is made from the docstrings, so each public one must be complete."""

import builtins
import doctest
import inspect
import re
import symtable
import sys
from functools import cache

import contents

import oefec


def public_objects():
    for name in oefec.__all__:
        value = getattr(oefec, name)
        yield name, value
        if inspect.isclass(value):
            yield from ((f"{name}.{key}", held) for key, held in contents.members(value).items())


PUBLIC = dict(public_objects())


def described(value):
    """The names under its `Args:` and `Attributes:`."""
    text = inspect.cleandoc(value.__doc__ or "")
    sections = re.findall(r"^(?:Args|Attributes):\n((?:    .*\n?)+)", text, re.MULTILINE)
    entries = re.findall(r"^    (\S[\w*, ]*):", "".join(sections), re.MULTILINE)
    return {name for entry in entries for name in re.findall(r"\w+", entry)}


def to_describe(name, value):
    if isinstance(value, property):
        return set()
    if not inspect.isclass(value):
        return {*inspect.signature(value).parameters} - {"self"}
    parameters = inspect.signature(value).parameters if name in contents.CONSTRUCTED else ()
    return {*parameters, *contents.attributes(value)}


@cache
def doctests_of(module):
    """The docstrings whose examples pytest finds and runs."""
    return {test.docstring for test in doctest.DocTestFinder().find(module) if test.examples}


def undefined_names(value):
    """Those that its example takes from its own module, where a reader would not have them."""
    examples = doctest.DocTestParser().get_examples(value.__doc__ or "")
    table = symtable.symtable("".join(example.source for example in examples), "example", "exec")
    defined = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    used, scopes = set(), [table]
    for scope in scopes:
        used |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
        scopes += scope.get_children()
    return used - {*defined, *dir(builtins), *oefec.__all__}


def test_inherited_compiled_and_generated_members_are_all_seen():
    assert {"Field.subfield", "Field.__call__", "Point.frobenius", "EllipticCurve.a1"} <= {*PUBLIC}
    assert not {"Field.galois_group", "Field.backends", "EdwardsCurve.order"} & {*PUBLIC}
    assert to_describe("Point.frobenius", PUBLIC["Point.frobenius"]) == {"i"}
    assert to_describe("Term", oefec.Term) == {"sign", "rotation", "entry"}


def test_everything_public_has_a_docstring():
    assert [name for name, value in PUBLIC.items() if not value.__doc__] == []


def test_each_docstring_describes_exactly_its_parameters_and_attributes():
    faults = {name: to_describe(name, value) ^ described(value) for name, value in PUBLIC.items()}
    assert {name: names for name, names in faults.items() if names} == {}


def test_each_function_class_and_method_has_an_example_that_runs():
    assert [
        name
        for name, value in PUBLIC.items()
        if callable(value) and value.__doc__ not in doctests_of(sys.modules[value.__module__])
    ] == []


def test_examples_need_only_public_names():
    assert {key: names for key, value in PUBLIC.items() if (names := undefined_names(value))} == {}
