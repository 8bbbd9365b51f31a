import gc

import pytest
from hypothesis import HealthCheck, settings

import oefec
from oefec._base import pari

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", parent=settings.get_profile("seeded"), max_examples=1500)
settings.register_profile("quick", parent=settings.get_profile("seeded"), max_examples=8)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # the default of 700 suits programs that make fewer objects


@pytest.fixture(autouse=True, scope="module")
def _frozen_heap():
    """Each full collection would walk all that earlier tests have imported and cached."""
    gc.collect()
    gc.freeze()


@pytest.fixture(params=["kobayashi-7", "kobayashi-13"])
def E(request):
    return oefec.curve(request.param)


@pytest.fixture
def without_pari(monkeypatch):
    monkeypatch.setattr(pari, "find_spec", lambda _: None)
