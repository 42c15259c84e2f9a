"""pygls' protocol, with a short way through for the messages that every keystroke sends."""

import logging
from asyncio import Future
from collections.abc import Callable
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInternalError, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

log = logging.getLogger(__name__)

Json = dict[str, Any]


class Protocol(LanguageServerProtocol):
    """Handlers in `direct` take and give plain JSON, and replace pygls' own for their method.

    Building typed messages and futures for a keystroke takes longer than predicting does.
    """

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.direct: dict[str, Callable[[Json], Any]] = {}

    def structure_message(self, data: Json) -> Any:
        return data  # `handle_message` does this, for the messages that need it

    def handle_message(self, message: Any) -> None:
        method = message.get("method")
        if method and method != types.EXIT:
            if self._shutdown:
                self._refuse(message, types.ErrorCodes.InvalidRequest, "The server has shut down.")
                return
            if self._workspace is None and method != types.INITIALIZE:
                self._refuse(message, types.ErrorCodes.ServerNotInitialized, "Initialize first.")
                return
        if method in self.direct:
            self._handle_directly(message, self.direct[method])
        elif method != types.CANCEL_REQUEST or message["params"]["id"] in self._request_futures:
            try:
                typed = super().structure_message(message)
            except JsonRpcException:
                self._refuse(message, JsonRpcInvalidParams.CODE, f"Bad parameters for {method}.")
            else:
                super().handle_message(typed)

    def _handle_directly(self, message: Json, handler: Callable[[Json], Any]) -> None:
        """A handler that has to wait gives a future, whose result is sent when it comes."""
        try:
            result = handler(message["params"])
        except Exception:
            log.exception("Could not handle %s", message["method"])
            self._refuse(message, JsonRpcInternalError.CODE, "Failed; see the server's log.")
            return
        if isinstance(result, Future):
            result.add_done_callback(
                lambda done: self._handle_directly(message, lambda _: done.result())
            )
        elif "id" in message:
            self._send_data({"jsonrpc": "2.0", "id": message["id"], "result": result})

    def _refuse(self, message: Json, code: int, reason: str) -> None:
        if "id" in message and "method" in message:
            self._send_response(message["id"], error=types.ResponseError(int(code), reason))
