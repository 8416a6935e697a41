"""The crew’s weights: the table that `python -m tools.fit intruder` fits, and the class that reads it."""
