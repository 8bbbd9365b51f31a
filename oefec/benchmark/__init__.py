"""oefec beside its peers, from Python, in one run.

A comparison takes turns between its two sides over several rounds. Each round has new inputs,
which both sides share, and every result is checked. The figure is the median of the rounds' ratios.
"""
