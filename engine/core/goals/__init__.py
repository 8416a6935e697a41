"""What a scenario's triggers mean to each side, worked out as a classical planner would."""
