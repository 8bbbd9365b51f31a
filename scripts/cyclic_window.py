"""Regenerates Tables 1-4 of Kobayashi, Hoshino and Aoki, or the one whose number is given."""

import sys

from oefec.cli import reproduce

if __name__ == "__main__":
    reproduce(["cyclic-window", *sys.argv[1:]])
