"""The one exception that the edges show to the user instead of a traceback."""


class ForewordError(Exception):
    """Bad input. The message names the file or setting and the cause, never a document's text."""
