"""Edits of a Stealers map: pure functions that give an `Edited` scenario or raise `Refused`."""
