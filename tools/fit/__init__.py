"""Fits the weights of a game’s `standard` bots by self-play: `python -m tools.fit GAME`."""
