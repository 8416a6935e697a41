"""Intruder in the planner’s terms: its fluents, what each takes to change, and what its effects do to them."""
