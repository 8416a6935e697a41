"""Draws this game's map and counters."""
