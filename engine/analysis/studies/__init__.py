"""The lab's questions, each answered by playing games."""
