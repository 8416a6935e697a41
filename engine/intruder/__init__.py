"""Intruder: a solitaire hunt on a graph of rooms."""
