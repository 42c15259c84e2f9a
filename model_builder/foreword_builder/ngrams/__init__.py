"""From token ids to a model's arrays: partitioning, counting, smoothing, pruning and packing."""
