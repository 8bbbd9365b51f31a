"""Draws data/means.json again, in a few minutes: python scripts/pinned_means.py PATH"""

from oefec.cli import pinned_means

if __name__ == "__main__":
    pinned_means()
