"""Which texts are alike, and in which words."""
