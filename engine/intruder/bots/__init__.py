"""The crew's bots, compiled. They see only the `Position` that their seat shows."""
