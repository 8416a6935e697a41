"""Generated ships, for fitting the bots’ weights, benchmarks and tests."""
