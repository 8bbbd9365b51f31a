"""The papers' field algorithms, and the elements that they work on."""
