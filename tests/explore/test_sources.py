"""`oefec.source` shows what runs, under every name that selects an algorithm."""

import ast
import pickle
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import oefec
from oefec.methods.registry import METHODS

F = oefec.GF(7, 3)
E = oefec.EllipticCurve(F, [1, 3])
a, P = F.gen(), E.random_point(1)
# Each refuses an unknown name with the list of those that it takes.
CALLS = {
    "multiply": lambda name: P.multiply(3, name),
    "multiscalar": lambda name: oefec.multiscalar([3], [P], method=name),
    "coordinates": lambda name: P.multiply(3, coordinates=name),
    "double": lambda name: P.double(2, name),
    "cover": lambda name: oefec.cover(1, [1], m=3, method=name),
    "recoding": lambda name: P.multiply(3, "lim-lee", recoding=name),
    "mul": lambda name: a.mul(a, name),
    "inverse": a.inverse,
    "pow": lambda name: a.pow(3, name),
    "sqrt": a.sqrt,
    "frobenius": lambda name: a.frobenius(1, name),
}


@pytest.mark.parametrize("kind", CALLS)
def test_every_name_that_a_call_takes_has_a_source(kind):
    with pytest.raises(ValueError, match="choose from") as refusal:
        CALLS[kind]("?")
    names = {*re.findall(r"'(.*?)'", str(refusal.value))} - {"?", "auto", "repeated"}
    assert len(names) > 1
    assert {f"{kind}.{name}" for name in names} <= {*oefec.source_names()}


@pytest.mark.parametrize("name", oefec.source_names())
def test_a_source_is_explained_python_with_no_progress_bar(name):
    text = oefec.source(name)
    module = ast.parse(text)
    assert "def " in text
    assert "progress" not in text
    if not name.startswith("coordinates."):
        assert ast.get_docstring(module.body[0]).partition("\n\n")[0].endswith(".")


@pytest.mark.parametrize("name", ["binary", "cyclic-window", "lim-lee-si", "proposal-2", "2^w-ary"])
def test_a_method_pasted_from_its_source_takes_the_same_steps(name):
    function = METHODS[name].function
    pasted = dict(vars(sys.modules[function.__module__]))
    del pasted[function.__name__]
    exec(oefec.source(name), pasted)
    curve, k = oefec.curve("kobayashi-7"), 3**109
    own = oefec.plan(curve, k, pasted[function.__name__])
    assert own.steps == oefec.plan(curve, k, name).steps


def test_helpers_of_the_same_file_follow_and_others_do_not():
    names = [definition.name for definition in ast.parse(oefec.source("mbb")).body]
    assert names[:3] == ["mbb", "algorithm_3", "signed_conjugates"]
    assert not {"algorithm_2", "unwrapped_digits"} & {*names}
    assert "def _walk" in oefec.source("window-table")  # through a cache
    assert "def other_conjugates" in oefec.source("bailey-paar")  # of the same class


def test_it_is_plain_in_a_terminal_and_highlighted_in_jupyter():
    text = oefec.source("cyclic-window")
    assert repr(text) == str(text) == pickle.loads(pickle.dumps(text))
    assert text.startswith("# oefec/methods/cyclic_window.py\n\ndef cyclic_window(")
    shown, _ = DisplayFormatter().format(text)
    assert shown["text/plain"] == text
    page = ElementTree.fromstring(shown["text/html"])
    assert "".join(page.itertext()).strip() == text
    colours = {span.text: span.get("style") for span in page.iter("span")}
    assert len({colours["def"], colours["cyclic_window"], colours["0"]}) == 3


def test_a_shared_name_means_the_method_and_points_to_the_other():
    for name in METHODS:
        assert oefec.source(name).endswith(oefec.source(f"multiply.{name}"))
    assert oefec.source("mueller").startswith('# "double.mueller" is another algorithm')
    assert "4P" in oefec.source("double.mueller")


@pytest.mark.parametrize(
    ("name", "error", "message"),
    [
        ("greedy", ValueError, "ambiguous; write 'cover.greedy' or 'recoding.greedy'"),
        ("Cyclic_Window", ValueError, "no algorithm 'Cyclic_Window'; try 'cyclic-window'"),
        ("sqrt", ValueError, "try 'sqrt.descent' or 'sqrt.tonelli-shanks'"),
        ("pow.im", ValueError, "try 'pow.binary'"),
        ("invert.im", ValueError, "try 'inverse.im'"),
        ("", ValueError, r"no algorithm ''; see oefec.source_names\(\)"),
        (len, TypeError, "not builtin_function_or_method; inspect.getsource"),
    ],
)
def test_a_wrong_name_is_refused_with_a_remedy(name, error, message):
    with pytest.raises(error, match=message):
        oefec.source(name)


def test_the_names_in_the_table_of_the_papers_lead_to_one_algorithm():
    page = (Path(__file__).parents[2] / "docs" / "source.md").read_text()
    names = re.findall(r"`(.*?)`", page.partition("## The papers' algorithms")[2])
    assert len({*map(oefec.source, names)}) == len(names) > 30
