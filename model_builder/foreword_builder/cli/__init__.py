"""The `foreword-model` program. A command imports what it needs only when it runs."""
