"""Edits of a Stealers map: pure functions from a scenario to an `Edited` one, which raise `Refused` or succeed whole."""
