"""N-gram models: counting, smoothing, the model file and look-up."""
