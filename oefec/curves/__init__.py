"""What users hold: curves, points, their orders, and the catalogue."""
