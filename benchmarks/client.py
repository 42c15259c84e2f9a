"""A small blocking LSP client, light enough not to show in the timings."""

import json
import subprocess
import sys
import time
from pathlib import Path

FOREWORD = [sys.executable, "-m", "foreword", "serve"]
CAPABILITIES = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "textDocument": {"completion": {}, "inlineCompletion": {}},
}
ANSWERS = {"workspace/applyEdit": {"applied": True}, "window/showDocument": {"success": True}}


def _after(text, line, character):
    return (line + 1, 0) if text == "\n" else (line, character + len(text.encode("utf-16-le")) // 2)


class Client:
    def __init__(self, command=FOREWORD, root=None, options=None):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard = []
        self.count = 0
        uri = Path(root).resolve().as_uri() if root else None
        start = {"processId": None, "rootUri": uri, "capabilities": CAPABILITIES}
        self.request("initialize", {**start, "initializationOptions": options})
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown")
        self.notify("exit")
        self.process.wait()

    def notify(self, method, params=None, **more):
        self._send({"method": method, **({} if params is None else {"params": params}), **more})

    def request(self, method, params=None):
        self.count += 1
        self.notify(method, params, id=self.count)
        while "method" in (message := self._receive()):
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def open(self, uri, text, language="markdown"):
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def type(self, uri, text, line=0, character=0, method="textDocument/completion"):
        """Type `text` from a position on. Gives each keystroke's seconds, change plus answer."""
        seconds = []
        for key in text:
            began = time.perf_counter()
            self.insert(uri, key, line, character, method)
            seconds.append(time.perf_counter() - began)
            line, character = _after(key, line, character)
        return seconds

    def insert(self, uri, text, line, character, method="textDocument/completion"):
        """Insert a line break or text without one, and give the answer behind it."""
        at = {"line": line, "character": character}
        change = {
            "textDocument": {"uri": uri, "version": self.count},
            "contentChanges": [{"range": {"start": at, "end": at}, "text": text}],
        }
        self.notify("textDocument/didChange", change)
        line, character = _after(text, line, character)
        ask = {
            "textDocument": {"uri": uri},
            "position": {"line": line, "character": character},
            "context": {"triggerKind": 1},
        }
        return self.request(method, ask)

    def progress(self, kind):
        """How many pieces of background work have reported "begin" or "end"."""
        reports = (m["params"]["value"] for m in self.heard if m["method"] == "$/progress")
        return sum(report["kind"] == kind for report in reports)

    def wait_for_progress(self):
        while not self.progress("end") or self.progress("end") < self.progress("begin"):
            self._receive()

    def resident_mb(self):
        command = ["ps", "-o", "rss=", "-p", str(self.process.pid)]
        return int(subprocess.check_output(command)) * 1024 / 1e6

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        while self.process.stdout.readline().strip():
            pass
        message = json.loads(self.process.stdout.read(length))
        if "method" in message:
            self.heard.append(message)
            if "id" in message:
                self._send({"id": message["id"], "result": ANSWERS.get(message["method"])})
        return message
