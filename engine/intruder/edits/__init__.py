"""Edits of an Intruder scenario, as pure functions. One that cannot be made raises `Refused`, which says why."""
