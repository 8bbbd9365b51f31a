"""Regenerates Tables 1-6 of Adachi and Hirata, or the one whose number is given."""

import sys

from oefec.cli import reproduce

if __name__ == "__main__":
    reproduce(["direct-doubling", *sys.argv[1:]])
