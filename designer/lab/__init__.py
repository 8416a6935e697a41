"""Analyse mode and the live gauge."""
