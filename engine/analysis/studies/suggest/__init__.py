"""What should change? A search among small edits, proved by play."""
