"""Missions made from a seed. Fitting, benchmarks and tests all draw theirs from here."""
