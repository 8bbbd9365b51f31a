"""The command line."""

from oefec.cli import comparing, curves, explore
from oefec.cli.bench import bench
from oefec.cli.common import main
from oefec.cli.export import export
from oefec.cli.papers import reproduce
from oefec.cli.scripts import pinned_means, seeded_curves, window_tables

__all__ = [
    "bench",
    "comparing",
    "curves",
    "explore",
    "export",
    "main",
    "pinned_means",
    "reproduce",
    "seeded_curves",
    "window_tables",
]
