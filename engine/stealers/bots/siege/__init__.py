"""How expert Stealers besiege Marines who need only hold out: by an instinct that was learnt in played games."""
