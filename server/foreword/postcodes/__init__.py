"""Finding UK postcodes in text, and redacting them."""
