"""The cycles of the steps that every loop over words is made of."""

from oefec.machines.layout import whole_words
from oefec.machines.machine import Machine


class Words:
    """Counting, comparing and branching are priced as sums."""

    def __init__(self, machine: Machine) -> None:
        self.size, self.mul, self.half_mul = machine.word_size, machine.mul, machine.half_mul
        self.add, self.load, self.store = machine.add, machine.load, machine.store
        self.move = self.load + self.store
        self.address = self.of(16)  # the words of a pointer, or of an index
        self.loop = (2 + self.address) * self.add  # one pass: a comparison and a taken branch

    def of(self, bits: int) -> int:
        """How many words hold so many bits."""
        return whole_words(bits, self.size)

    def call(self, saved: float = 0) -> float:
        """With three arguments, of a function that saves and restores so many pointers."""
        return (4 + 4 * self.address) * self.add + saved * self.address * self.move

    def sweep(self, length: float, loads: float, sums: float, stores: float = 1) -> float:
        """A loop that does this much in each pass."""
        return length * (loads * self.load + sums * self.add + stores * self.store + self.loop)

    def add_multiple(self, length: float) -> float:
        """Of one string of so many bytes to another."""
        return self.call() + self.sweep(length, 2, 5) + length * self.half_mul

    def divide_byte(self, bits: int) -> float:
        """One step of a long division by a number of so many bits."""
        if bits <= 8:
            return self.sweep(1, 1, 12 * self.address) + (1 + self.address**2) * self.half_mul
        return self.move + 8 * ((4 + 7 * self.of(bits)) * self.add + self.loop)
