"""Edits of an Intruder scenario, as pure functions. One that cannot be made raises DeckplanError, which says why."""
