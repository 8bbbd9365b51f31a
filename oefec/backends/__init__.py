"""The reference and the kernels behind one interface, and the one place that chooses."""
