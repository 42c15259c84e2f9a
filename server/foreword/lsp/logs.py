"""Logging that cannot hold a document's text. Editors save a server's standard error to disk."""

import logging
import traceback


class _WithoutText(logging.Formatter):
    """Libraries put whole messages into log arguments and exceptions, so both are left out."""

    def format(self, record: logging.LogRecord) -> str:
        own = record.name.startswith("foreword")
        message = record.getMessage() if own else str(record.msg).partition("\n")[0]
        lines = [f"{record.levelname} {record.name}: {message}"]
        if record.exc_info and record.exc_info[0]:
            kind, _, stack = record.exc_info
            lines += [*map(str.rstrip, traceback.format_tb(stack)), kind.__name__]
        return "\n".join(lines)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutText())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("pygls").setLevel(logging.ERROR)  # it warns of every optional notification
