"""Embeddings, and the mixing of a field with its extensions."""

import pickle
from itertools import combinations
from operator import add, mul, sub, truediv
from random import Random

import numpy as np
import pytest

from oefec import GF
from oefec.explore.pari_bridge import PariField


def random_extension(base, degree, rng):
    while True:
        modulus = [*(base.random_element(rng) for _ in range(degree)), 1]
        if base["t"](modulus).is_irreducible():
            return base.extension(modulus, f"g{base.degree() * degree}")


@pytest.mark.parametrize(("p", "backend"), [(2, "native"), (3, "python"), (2**31 - 1, "native")])
def test_all_ways_into_an_extension_agree(p, backend):
    prime, rng = GF(p, backend=backend), Random(p)
    fields = [random_extension(prime, m, rng) for m in (2, 3, 4, 6, 8, 12, 24)]
    fields += [prime.extension(m, "c") for m in (2, 4, 12)]
    fields += [random_extension(fields[0], 2, rng), random_extension(fields[1], 4, rng)]
    fields += [random_extension(fields[-2], 3, rng)]
    fields.sort(key=lambda F: F.degree())
    chains = [c for c in combinations(fields, 3) if c[0].is_subring(c[1]) and c[1].is_subring(c[2])]
    assert len(chains) > 40
    for F, K, L in chains:
        a, b = F.random_element(rng), F.random_element(rng)
        assert L(K(a)).list() == L(a).list()
        assert L(a * b + a).list() == (L(a) * L(b) + L(a)).list()
        assert F(L(a)).list() == a.list()


@pytest.mark.parametrize(("p", "m"), [(2, 24), (3, 12), (5, 8), (101, 6)])
def test_between_conway_fields_a_generator_goes_to_the_norm(p, m):
    K = GF((p, m), "b")
    for F, embedding in K.subfields()[1:]:
        assert GF((p, F.degree()), "a") == F
        assert embedding(F.gen()) == K.gen() ** ((K.order() - 1) // (F.order() - 1))
        assert K.gen().norm(F) == F.gen()


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize(("p", "d", "m"), [(2, 1, 4), (2, 3, 6), (7, 1, 3), (2**127 - 1, 2, 4)])
def test_elements_and_arrays_mix_with_an_extensions(backend, p, d, m):
    F, K, rng = GF(p, d, backend=backend), GF(p, m, backend=backend), Random(1)
    small, large = ([G.random_element(rng) or G.one() for _ in range(5)] for G in (F, K))
    a, b, lifted = small[0], large[0], [*map(F.an_embedding(K), small)]
    for operation in add, sub, mul, truediv:
        for combine in operation, lambda x, y, operation=operation: operation(y, x):
            expected = [*map(combine, lifted, large)]
            assert combine(a, b).list() == expected[0].list()
            assert combine(F.array(small), K.array(large)) == K.array(expected)
            assert combine(a, K.array(large))[0] == combine(F.array(small), b)[0] == expected[0]
    assert a.mul(b, "schoolbook") == a * b
    assert F.array(small).dot(K.array(large)) == K.array(lifted).dot(K.array(large))
    assert F.array(small).eq(K.array(lifted)).all()
    assert F.array(K.array(lifted)) == F.array(small)
    assert lifted[0] == a == lifted[0] != K.gen()
    assert (a in K, lifted[0] in F, K.gen() in F) == (True, True, False)

    peer, q = PariField(K).element, F.order()
    assert peer(K(b.norm(F))) == peer(b) ** ((K.order() - 1) // (q - 1))
    assert peer(K(b.trace(F))) == sum(peer(b) ** q**i for i in range(m // d))
    assert (b.norm(F).parent(), b.norm(d).parent()) == (F, K)
    f = b.charpoly(over=F)
    assert (f(b), f.degree(), -f[m // d - 1]) == (0, m // d, b.trace(F))


def test_numpy_joins_arrays_in_the_larger_field():
    F, K = GF(9, "a"), GF(81, "b")
    a, b = F.gen(), K.gen()
    small, large = F.array([a, 1]), K.array([b, 2])
    assert list(np.concatenate([small, large])) == [a, 1, b, 2]
    assert list(np.append(small, b)) == [a, 1, b]
    assert list(np.where([True, False], b, small)) == [b, 1]
    assert list(np.where([False, True], small, large)) == [b, 1]


def test_embeddings_are_values():
    F, K = GF(27, "a"), GF(3, 6)
    embeddings, phi = F.embeddings(K), K.frobenius_endomorphism()
    assert sorted(f(F.gen()) for f in embeddings) == F.polynomial().roots(K, False)
    f = embeddings[0]
    assert [phi**i * f for i in range(3)] == embeddings
    assert {f, F.hom(f.im_gens()), pickle.loads(pickle.dumps(f))} == {f}
    assert (phi.order(), (phi**-1)(phi(K.gen()))) == (6, K.gen())
    assert f(F["t"]("t + a")).list() == list(f(F.array(["a", 1])))
    assert repr(f).endswith(f"a -> {f(F.gen())}")
    for call, error, message in [
        (lambda: F.an_embedding(GF(81)), ValueError, "no embedding"),
        (lambda: F.hom([K.gen()]), ValueError, "no root"),
        (lambda: f.preimage(K.gen()), ValueError, "does not lie"),
        (lambda: F(K.gen()), TypeError, "does not lie"),
        (lambda: F.gen() + GF(9).gen(), TypeError, "common extension"),
        (lambda: F.gen() + GF(27, modulus="x^3 - x^2 + 1").gen(), TypeError, "an_embedding"),
        (lambda: K.gen().norm(4), ValueError, "no subfield"),
        (lambda: K.subfield(4), ValueError, "no subfield"),
        (
            lambda: GF(2, 409).an_embedding(GF(2**409, "a", "x^409 + x^322 + 1")),
            ValueError,
            "limit",
        ),
    ]:
        with pytest.raises(error, match=message):
            call()
