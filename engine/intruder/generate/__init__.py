"""Ships made from a seed. Generate, fitting, benchmarks and tests all draw theirs from here."""
