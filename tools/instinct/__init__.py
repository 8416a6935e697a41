"""Learns the siege instinct."""
