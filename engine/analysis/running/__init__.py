"""Plays games in worker processes, and adds them up."""
