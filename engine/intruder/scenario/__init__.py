"""A scenario's models, its ready-made objectives and its checks."""
