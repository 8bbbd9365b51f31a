"""Small machines: what a plan costs on one, and its C."""
