"""The rules of Intruder, compiled. Nothing here imports pydantic or networkx."""
