"""The Hugging Face Hub's download routes, on the loopback interface."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from foreword.large_model import store


class Hub(ThreadingHTTPServer):
    """Serves `files`. While `flowing` is clear, the checkpoint stalls halfway."""

    def __init__(self, release, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.release, self.folder = release, folder
        self.files = {file.name: (folder / file.name).read_bytes() for file in release.files}
        self.headers = []
        self.downloads = []
        self.drops = 0  # how many downloads of the checkpoint are to break off
        self.halfway, self.flowing = threading.Event(), threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.flowing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub, release = self.server, self.server.release
        hub.headers.append(self.headers)
        name = self.path.removeprefix(f"/{release.repository}/resolve/{release.revision}/")
        if name not in hub.files:
            self.send_error(404)
            return None
        self.send_response(200)
        self.send_header("Content-Length", len(hub.files[name]))
        self.send_header("ETag", f'"{hashlib.sha256(hub.files[name]).hexdigest()}"')
        self.send_header("X-Repo-Commit", release.revision)
        self.end_headers()
        return name

    def do_GET(self):
        hub = self.server
        if name := self.do_HEAD():
            hub.downloads.append(name)
            data = hub.files[name]
            with suppress(ConnectionError):
                self.wfile.write(data[: len(data) // 2])
                if name == store.CHECKPOINT:
                    hub.halfway.set()
                    hub.flowing.wait()
                    if hub.drops:
                        hub.drops -= 1
                        return
                self.wfile.write(data[len(data) // 2 :])

    def log_message(self, *arguments):
        """Keep the tests' output clean."""
