"""What to offer the writer: the model, the workspace and the open file, weighed together."""
