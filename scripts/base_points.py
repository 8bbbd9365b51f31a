"""Regenerates Tables 1-4 of Lee, or the one whose number is given."""

import sys

from oefec.cli import reproduce

if __name__ == "__main__":
    reproduce(["base-points", *sys.argv[1:]])
