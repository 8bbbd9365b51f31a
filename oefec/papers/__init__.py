"""The papers' tables, regenerated and set beside the printed figures."""
