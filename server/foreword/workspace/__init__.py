"""Which files count, reading them in the background, and the cache."""
