"""Draws the samples of data/means.json."""

import json
from random import Random

from oefec.papers import binary_frobenius, cyclic_window, direct_doubling
from oefec.papers.means import PINNED_SCALE, Sampler

_SAMPLERS: dict[str, Sampler] = {
    "cyclic-window": cyclic_window.samples,
    "binary-frobenius": binary_frobenius.samples,
    "direct-doubling": direct_doubling.samples,
}
_SEED = 1  # the tables draw from 0


def pin_means() -> str:
    """The text of the file: for each cell, its mean and the size of its sample."""
    papers = []
    for paper, sampler in _SAMPLERS.items():
        lines = (
            f'    {json.dumps(sample.name)}: ["{sample.mean:.2f}", {len(sample.counts)}]'
            for sample in sampler(Random(_SEED), PINNED_SCALE)
        )
        papers.append(f'  "{paper}": {{\n' + ",\n".join(lines) + "\n  }")
    return "{\n" + ",\n".join(papers) + "\n}\n"
