"""k * P on NIST's binary curves, beside OpenSSL's ECDH."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from random import Random

from oefec.benchmark import multiples
from oefec.benchmark.rounds import Round, Row, in_rounds
from oefec.curves.catalogue import curve

NIST_CURVES = ("k-163", "k-233", "k-283", "b-233")


def _openssl(*arguments: str) -> str:
    done = subprocess.run(["openssl", *arguments], capture_output=True, text=True, check=False)
    return done.stdout


def openssl_version() -> str | None:
    """None if it is absent, or was built without binary curves."""
    if shutil.which("openssl") and "sect163k1" in _openssl("ecparam", "-list_curves"):
        return _openssl("version").split()[1]
    return None


def _one_round(name: str, rng: Random) -> Round:
    sample = multiples.Sample(curve(name), rng, multiples.POINTS)
    ours, results = sample.one_by_one()
    lowest = multiples.yardsticks_of(sample.curve, rng)
    sample.check_sum(results)
    report = _openssl("speed", "-mr", "-elapsed", "-seconds", "1", f"ecdh{name.replace('-', '')}")
    rate = re.search(r"^\+F5:\d+:\d+:([\d.]+)", report, re.MULTILINE)
    if rate is None or not float(rate[1]):
        raise ValueError(f"openssl speed gave no rate for {name.upper()}")
    return Round(ours, 1 / float(rate[1]), lowest)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name in NIST_CURVES:
        times = in_rounds(min(rounds, 5), partial(_one_round, name, rng))  # a second each
        yield Row(f"k * P, {name}", curve(name).base_field().kernel, times, "OpenSSL")
