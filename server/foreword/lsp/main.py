"""Wires the features to the server, and runs it over standard input and output."""

import asyncio
import gc
import logging
import os
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from pygls.io_ import StdoutWriter, run_async

from foreword.lsp import completion, indexing, large_model_install, learning, redaction, similar
from foreword.lsp.logs import log_to_stderr
from foreword.lsp.server import Server

log = logging.getLogger(__name__)


def create_server() -> Server:
    server = Server()
    index = indexing.register(server)
    similar.register(server, index)
    completing = completion.register(server)
    learning.register(server, completing, index)
    redaction.register(server)
    large_model_install.register(server).on_installed.append(completing.large_model.installed)
    return server


def serve() -> NoReturn:
    log_to_stderr()
    server = create_server()
    gc.freeze()  # what was imported stays; collections that skip it do not hold up a keystroke
    status = 1
    try:
        asyncio.new_event_loop().run_until_complete(_converse(server))
    except SystemExit as request:
        status = int(request.code or 0)
    except Exception:
        log.exception("The server failed")
    finally:
        for listener in server.on_exit:
            with suppress(OSError):
                listener()
        # Nothing is left to save, and no task or thread may keep the process from ending.
        os._exit(status)


async def _converse(server: Server) -> None:
    """Answer messages until `exit`, or until the editor goes away."""
    loop = asyncio.get_running_loop()
    reader = asyncio.StreamReader()

    # `start_io` hands each header line to a thread pool; this crosses threads once a keystroke.
    def pump() -> None:
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), 1 << 16):
                loop.call_soon_threadsafe(reader.feed_data, data)
        loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=pump, daemon=True).start()
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    with suppress(asyncio.IncompleteReadError):
        await run_async(threading.Event(), reader, server.protocol)
