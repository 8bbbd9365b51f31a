"""Many points and multiplications at once, on raw points and arrays."""
