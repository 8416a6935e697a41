"""The cardboard tiles that a designer owns, and how to lay a map from them."""
