"""The compiled part of the planner: all that bots use during a game."""
