import gc

import pytest
from hypothesis import HealthCheck, settings

import oefec
from oefec.engine import pari_counting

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


def pytest_collection_finish():
    """Each full collection would walk all that the tests import, and a benchmark asks for many."""
    gc.freeze()


@pytest.fixture(params=["kobayashi-7", "kobayashi-13"])
def E(request):
    return oefec.curve(request.param)


@pytest.fixture
def without_pari(monkeypatch):
    monkeypatch.setattr(pari_counting, "find_spec", lambda _: None)
