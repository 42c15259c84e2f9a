"""The language server: the only code that knows pygls, URIs and LSP positions."""
