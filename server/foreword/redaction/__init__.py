"""Finding postcodes and other personal data in text, and redacting them."""
