"""Batches of bot games, and what can be learnt from them."""
