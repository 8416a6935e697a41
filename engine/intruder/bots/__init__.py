"""The crew's bots, compiled. They see only the `Board` that their seat shows."""
