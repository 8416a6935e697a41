"""Saved playtests and their reports."""
