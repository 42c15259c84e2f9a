"""The `foreword-model` program: builds, describes and measures models."""
