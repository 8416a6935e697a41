"""Fair is not enough: the measures of a good game."""
