"""What both games share: scenarios as values, chance, states, triggers, recordings."""
