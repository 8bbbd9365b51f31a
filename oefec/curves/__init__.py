"""What users hold: curves, points, their arrays, plans, and the catalogue."""
