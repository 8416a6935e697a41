"""The Marines’ policy."""
