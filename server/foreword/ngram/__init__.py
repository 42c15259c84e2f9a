"""N-gram models: the model file and look-up."""
