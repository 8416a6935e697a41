"""Scenario files, recordings, packs and other tools' formats."""
