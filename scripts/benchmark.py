"""Times k * P and a * b beside PARI. Needs the `pari` extra."""

from oefec.cli import benchmark

if __name__ == "__main__":
    benchmark()
