"""What the planner in `engine.core.goals` needs of this game, and what the policies take from its plans."""
