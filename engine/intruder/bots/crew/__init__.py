"""The standard crew’s policy: what it makes of the position, and a file for each kind of order."""
