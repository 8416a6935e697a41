"""A playtest without its widgets."""
