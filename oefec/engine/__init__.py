"""Everything that a curve does, on raw points: multiples, orders and random points."""
