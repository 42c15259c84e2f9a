"""Foreword: a language server for people who write prose."""

__version__ = "0.1.0"
