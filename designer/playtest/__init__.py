"""Playtest mode."""
