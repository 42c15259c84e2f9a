"""The peer for typing speed: a pygls server that does nothing but return ten fixed words."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

WORDS = "the of and to in is that it for was".split()
server = LanguageServer("bare", "1")


@server.feature(types.TEXT_DOCUMENT_COMPLETION)
def complete(params):
    return types.CompletionList(True, [types.CompletionItem(word) for word in WORDS])


if __name__ == "__main__":
    server.start_io()
