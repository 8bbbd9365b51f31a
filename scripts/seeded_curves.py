"""Finds the catalogue's lim-hwang curves again, in some minutes. Needs the `pari` extra."""

from oefec.cli import seeded_curves

if __name__ == "__main__":
    seeded_curves()
