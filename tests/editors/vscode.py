"""Drives a real VS Code (code-server, in Chromium) with the packaged extension installed."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import TimeoutError as PageTimeoutError
from playwright.sync_api import sync_playwright

from editors.rig import EDITORS, PATIENCE, REPOSITORY, eventually

# Only what a test needs in order to see the editor; nothing here bears on suggestions.
PROFILE = {
    "[markdown]": {"editor.wordWrap": "off"},
    "chat.disableAIFeatures": True,
    "git.openRepositoryInParentFolders": "never",
    "security.workspace.trust.enabled": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
GHOST = ".ghost-text-decoration, .ghost-text-decoration-preview, .ghost-text"
READ_LINES = """(lines, ghost) => lines.map(line => {
    const copy = line.cloneNode(true);
    copy.querySelectorAll(ghost).forEach(part => part.remove());
    return [line.offsetTop, copy.textContent];
})"""
# Notifications come and go, so the page keeps a record of them.
RECORD_MESSAGES = """
window.told = new Set();
new MutationObserver(() => {
    for (const message of document.getElementsByClassName("notification-list-item-message")) {
        told.add(message.textContent);
    }
}).observe(document, {childList: true, subtree: true});
"""


class VSCode:
    def __init__(self, folder, env, settings=None, size=(1100, 900)):
        self.folder = folder
        self.home = Path(env["XDG_DATA_HOME"], "code-server")
        (self.home / "User").mkdir(parents=True)
        (self.home / "User/settings.json").write_text(json.dumps(PROFILE | (settings or {})))
        with ExitStack() as stack:
            address = self._serve(stack, env)
            browser = stack.enter_context(sync_playwright()).chromium.launch(
                executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
                args=["--disable-gpu", "--disable-quic"],
            )
            stack.callback(browser.close)
            self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            self.page.set_default_timeout(PATIENCE * 1000)
            self.page.add_init_script(RECORD_MESSAGES)
            self.page.goto(f"{address}?{urlencode({'folder': folder})}")
            self.page.wait_for_selector(".explorer-folders-view .monaco-list-row")
            self.close = stack.pop_all().close

    def _serve(self, stack, env):
        # VSCODE_CLI stops it from taking PATH from a login shell.
        env = env | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
        command = [EDITORS / "bin/node", EDITORS / "share/code-server/out/node/entry.js"]
        install = [*command, "--install-extension", REPOSITORY / "dist/foreword.vsix"]
        subprocess.run(install, env=env, check=True, capture_output=True)
        log = self.home / "output.log"
        options = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check"
        with log.open("wb") as output:
            server = subprocess.Popen(
                [*command, *options.split()],
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

        @stack.callback
        def stop():  # Extension hosts would outlive the browser by minutes.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()

        return eventually(lambda: re.search(r"listening on (http://\S+/)", log.read_text()))[1]

    def texts(self, selector):
        found = self.page.locator(selector).all_text_contents()
        return [text.replace("\N{NO-BREAK SPACE}", " ") for text in found]

    def pick(self, query, wanted):
        """Type into Quick Open until its top row shows `wanted`, and choose that."""

        def offered():
            self.press("Escape")
            self.press("F1")
            # It closes if the last command takes the focus late.
            with suppress(TimeoutError, PageTimeoutError):
                self.page.locator(".quick-input-box input").fill(query, timeout=5000)
                return eventually(
                    self.choices, lambda rows: rows and wanted in rows[0], steady=0.3, patience=10
                )

        eventually(offered)
        self.press("Enter")

    def choices(self):
        return self.texts(".quick-input-widget .monaco-list-row:visible")

    def command(self, title):
        self.pick(f">{title}", title)

    def open(self, name, *, served=True):
        """Edit the file, with the cursor at its very end."""
        self.pick(str(self.folder / name), name)
        eventually(self.name, name)
        self.page.wait_for_selector(f'.monaco-editor.focused[data-uri$="/{name}"]')
        if served:
            self.await_status("Predictions are on")
        self.press("Control+End")

    def await_status(self, wanted, patience=PATIENCE):
        def labels():
            items = self.page.locator('.statusbar-item[id^="foreword"]')
            return " ".join(items.evaluate_all("items => items.map(item => item.ariaLabel)"))

        eventually(labels, lambda label: wanted in label, patience=patience)

    def type(self, text):
        self.page.keyboard.type(text, delay=5)

    def press(self, key):
        self.page.keyboard.press(key)

    def name(self):
        return "".join(self.texts(".tab.active .label-name"))

    def text(self):
        """As drawn, so a file has to fit the window."""
        lines = self.page.locator(".editor-instance .view-line").evaluate_all(READ_LINES, GHOST)
        return "\n".join(line for _, line in sorted(lines)).replace("\N{NO-BREAK SPACE}", " ")

    def words(self):
        rows = self.page.locator(".suggest-widget.visible .monaco-list-row").evaluate_all(
            "rows => rows.map(r => [+r.dataset.index, r.querySelector('.label-name').textContent])"
        )
        return [word for _, word in sorted(rows)]

    def ghost(self):
        return "".join(self.texts(GHOST))

    def messages(self):
        return "\n".join(self.page.evaluate("[...told]"))

    def accept_word(self):
        self.press("Tab")

    def redact(self):
        self.command("Foreword: Redact Postcodes")

    def undo(self):
        self.press("Control+z")

    def open_similar(self, title):
        self.command("Foreword: Find Similar Documents")
        row = eventually(self.choices, lambda rows: rows and title in rows[0], steady=0.3)[0]
        self.press("Enter")
        return row
