"""The server's way to the worker. Importing this loads none of the worker's code."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from foreword.workspace.worker import Worker


def ask(method: str, *args: Any) -> Any:
    """Sent to the indexing process, where it calls a method of the one `Worker`."""
    return getattr(_worker(), method)(*args)


@cache
def _worker() -> "Worker":
    from foreword.workspace.worker import Worker

    return Worker()
