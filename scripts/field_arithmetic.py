"""Regenerates Tables 1, 2 and 6-13 of Lim and Hwang, or the one whose number is given."""

import sys

from oefec.cli import reproduce

if __name__ == "__main__":
    reproduce(["field-arithmetic", *sys.argv[1:]])
