"""Text as Foreword sees it: decoded, freed of markup and split into tokens."""
