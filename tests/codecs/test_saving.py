"""What saving replaces, what it refuses, and what it keeps."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

from oefec import GF, EllipticCurve, load_curve, save_curves
from oefec.curves.files import curves_at
from oefec.engine import orders
from oefec.integers.primes import is_prime

A, B, C = (EllipticCurve(GF(101), [1, b]) for b in (5, 6, 7))
STORED = Path(__file__).parents[1] / "stored"
OTHERS = {
    "checkpoint": (STORED / "checkpoint-1.json").read_bytes(),
    "pickle": (STORED / "version-1.pickle").read_bytes(),
    "notes": b"0 curves so far",
    "object": b'{"name": "mine"}',
    "list": b'[{"name": "mine"}]',
    "later": b'{"curves": [], "oefec": {"version": 99}}',
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c.json"


def names_at(path):
    return [E.name() for E in curves_at(path)]


@pytest.mark.parametrize("kind", OTHERS)
@pytest.mark.parametrize("save", [A.save, lambda path, **how: save_curves([A], path, **how)])
def test_another_file_is_replaced_only_when_asked(path, kind, save):
    path.write_bytes(OTHERS[kind])
    for attempt in save, curves_at:
        with pytest.raises(FileExistsError, match="overwrite=True"):
            attempt(path)
    assert path.read_bytes() == OTHERS[kind]
    save(path, overwrite=True)
    assert load_curve(path) == A


@pytest.mark.parametrize("name", ["c.json", "c.pem", "c.DER", "c", "c.txt", "c.v2"])
def test_one_curve_replaces_one_curve_or_an_empty_file(tmp_path, name):
    (path := tmp_path / name).touch()
    for E in A, B:
        E.save(path)
        assert load_curve(path) == E


def test_a_curve_and_a_collection_do_not_replace_each_other(path):
    save_curves([A], path)
    with pytest.raises(FileExistsError, match="is a collection"):
        A.save(path)
    A.save(path, overwrite=True)
    with pytest.raises(FileExistsError, match="not a collection"):
        save_curves([A], path)


def test_a_collection_grows_and_keeps_its_names(path):
    assert curves_at(path) == []
    save_curves([A, B], path)
    with pytest.raises(FileExistsError, match="would be lost, 1 of 2"):
        save_curves([A, C], path)
    save_curves([C, B, A], path)
    assert (curves_at(path), names_at(path)) == ([C, B, A], ["c-3", "c-2", "c-1"])
    with pytest.raises(OSError, match="cannot write"):
        curves_at(path / "inner.json")


def test_the_released_collection_can_be_added_to(path):
    shutil.copy(STORED / "curves-1.json", path)
    earlier = names_at(path)
    save_curves([*curves_at(path), A], path)
    assert names_at(path) == [*earlier, "curves-1-5"]


def test_a_refusal_comes_before_the_count(path, monkeypatch):
    path.write_text("mine")
    E = EllipticCurve(GF(2**127 - 1), [1, 5])
    monkeypatch.setattr(orders.Orders, "find", lambda *_: pytest.fail("it counted"))
    for target in path, path / "inner.json", path.parent:
        with pytest.raises(OSError, match=r"overwrite|cannot write"):
            E.save(target)
        with pytest.raises(OSError, match=r"overwrite|cannot write"):
            save_curves([E], target)


@pytest.mark.parametrize("name", ["o.csv", "o.YAML", "o.json.gz", "o.sage", "o.pkl", "o.crt"])
def test_a_suffix_of_another_format_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=r"use \.json, \.pem or \.der"):
        A.save(tmp_path / name, overwrite=True)
    with pytest.raises(ValueError, match="promises a format"):
        save_curves([A], tmp_path / name)
    with pytest.raises(ValueError, match="hold one curve"):
        save_curves([A], tmp_path / "o.pem")
    assert not [*tmp_path.iterdir()]


def test_descriptions_survive(path, tmp_path):
    about = {
        "category": "mine",
        "desc": "Caf\u00e9 <b>",
        "oid": "1.2.3.4",
        "aliases": ["mine/first"],
        "sources": [{"name": "A note", "year": 1999}],
        "characteristics": {"seed": "00FF", "anomalous": False, "bits": 3.5, "big": 2**90},
    }
    heading = {"name": "Mine", "desc": "All of mine", "year": 2001}
    save_curves([A, B], path)
    document = json.loads(path.read_text()) | heading
    document["curves"][0] |= about
    path.write_text(json.dumps(document))

    pickle.loads(pickle.dumps(load_curve(path, "first"))).save(one := tmp_path / "one.json")
    assert json.loads(one.read_text()) == document["curves"][0] | {"oefec": {"version": 1}}
    save_curves(curves_at(path), copy := tmp_path / "copy.json", "Mine")
    save_curves([A, B], path)  # these objects know nothing of the descriptions
    assert json.loads(copy.read_text()) == json.loads(path.read_text()) == document
    assert not load_curve(one).quadratic_twist().engine.about


@pytest.mark.parametrize("characteristics", [{"seed": 5}, {"seed": "none"}, {}, [], "text"])
def test_odd_descriptions_do_not_stop_saving(path, characteristics):
    A.save(path)
    odd = {"desc": None, "oid": 5, "aliases": "one", "characteristics": characteristics}
    path.write_text(json.dumps(json.loads(path.read_text()) | odd))
    for target in path.with_suffix(".pem"), path:
        load_curve(path, "one").save(target)
        assert load_curve(target) == A
    assert json.loads(path.read_text())["desc"] == ""  # the format's schema wants text


def test_an_order_that_resists_factoring_is_not_saved_as_the_groups(path, monkeypatch):
    """y^2 = x^3 + x has p + 1 points if p is 3 modulo 4."""
    composite = (2**89 - 1) * (2**107 - 1)
    order = next(n for n in range(4 * composite, 2**300, 4 * composite) if is_prime(n - 1))
    monkeypatch.setattr(orders, "FACTORING_SECONDS", 0)
    EllipticCurve(GF(order - 1), [1, 0], order=order).save(path)
    entry = json.loads(path.read_text())
    assert (entry["order"], entry["cofactor"]) == ("", "")
    assert load_curve(path).engine.orders.given == order

    del entry["oefec"]["curve_order"]  # as the first release saved it
    path.write_text(json.dumps(entry | {"order": hex(order), "cofactor": "0x1"}))
    load_curve(path).save(path)
    assert (json.loads(path.read_text())["order"], load_curve(path).engine.orders.given) == (
        "",
        order,
    )
