"""The Stealers’ policy."""
