"""Times oefec beside PARI and fastecdsa, which the `benchmark` extra installs."""

from oefec.cli import benchmark

if __name__ == "__main__":
    benchmark()
