"""A method as a list of steps: recording it, playing it back, counting, proving and drawing it."""
