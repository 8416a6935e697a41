"""Search that knows no game: rollouts, successive halving and the random bot. Compiled."""
