"""Drives a real VS Code (code-server, in Chromium) with the packaged extension installed."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import zipfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from editors.rig import EDITORS, PATIENCE, REPOSITORY, SUGGESTION_PATIENCE, environment, eventually
from editors.steps import make_workspace

FOREWORD = REPOSITORY / "dist/foreword.vsix"
EXTENSIONS = Path(__file__).with_name("extensions")

# Only what a test needs in order to see the editor; nothing here bears on suggestions.
PROFILE = {
    "[markdown]": {"editor.wordWrap": "off"},
    "chat.disableAIFeatures": True,
    "files.autoSave": "off",  # as on the desktop; a save ends an undo step
    "foreword.largeModel.enabled": False,  # or its offer would cover the text
    "git.openRepositoryInParentFolders": "never",
    "security.workspace.trust.enabled": False,
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
GHOST = ".ghost-text-decoration, .ghost-text-decoration-preview, .ghost-text"
REMOTE = '.statusbar-item[id^="tests.remote"]'
CURSOR = '[id="status.editor.selection"]'
READ_LINES = """(lines, ghost) => lines.map(line => {
    const copy = line.cloneNode(true);
    copy.querySelectorAll(ghost).forEach(part => part.remove());
    return [line.offsetTop, copy.textContent];
})"""
BURST = Path(__file__).with_name("vscode_burst.js").read_text(encoding="utf-8")
# Notifications come and go, so the page keeps a record of them.
RECORD_MESSAGES = """
window.told = new Set();
new MutationObserver(() => {
    for (const message of document.getElementsByClassName("notification-list-item-message")) {
        told.add(message.textContent);
    }
}).observe(document, {childList: true, subtree: true});
"""


def package(extension, folder):
    """The .vsix of `extension`, which may be one already."""
    if not extension.is_dir():
        return extension
    with zipfile.ZipFile(folder / f"{extension.name}.vsix", "w") as archive:
        for file in extension.iterdir():
            archive.write(file, f"extension/{file.name}")
    return archive.filename


def start_browser(stack):
    browser = stack.enter_context(sync_playwright()).chromium.launch(
        executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
        args=["--disable-gpu", "--disable-quic"],
    )
    stack.callback(browser.close)
    return browser


class VSCode:
    def __init__(self, folder, env, settings=None, size=(1100, 900), extensions=(FOREWORD,)):
        self.folder = folder
        self.has_foreword = FOREWORD in extensions
        self._answered = 0
        self._requests = itertools.count(1)
        self.home = Path(env["XDG_DATA_HOME"], "code-server")
        (self.home / "User").mkdir(parents=True)
        (self.home / "User/settings.json").write_text(json.dumps(PROFILE | (settings or {})))
        with ExitStack() as stack:
            address = self._serve(stack, env, [EXTENSIONS / "remote", *extensions])
            self.page = start_browser(stack).new_page(
                viewport={"width": size[0], "height": size[1]}
            )
            self.page.set_default_timeout(PATIENCE * 1000)
            self.page.add_init_script(RECORD_MESSAGES)
            payload = json.dumps([["logLevel", "foreword.foreword:debug"]])
            self.page.goto(f"{address}?{urlencode({'folder': folder, 'payload': payload})}")
            self.page.wait_for_selector(".explorer-folders-view .monaco-list-row")
            self.page.wait_for_selector(REMOTE, state="attached")
            self.close = stack.pop_all().close

    def _serve(self, stack, env, extensions):
        # VSCODE_CLI stops it from taking PATH from a login shell.
        env = env | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
        command = [EDITORS / "bin/node", EDITORS / "share/code-server/out/node/entry.js"]
        install = [f"--install-extension={package(one, self.home)}" for one in extensions]
        subprocess.run([*command, *install], env=env, check=True, capture_output=True)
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

    def choices(self):
        return self.texts(".quick-input-widget .monaco-list-row:visible")

    def command(self, title):
        self.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{title}")
        self.page.locator(".quick-input-widget .label-name").filter(
            has_text=re.compile(f"{title}$")
        ).first.click()

    def open(self, name, *, served=True):
        """Edit the file, with the cursor at its very end."""
        self._request("open", name)
        eventually(self.name, name)
        self.page.wait_for_selector(f'.monaco-editor.focused[data-uri$="/{name}"]')
        if served and self.has_foreword:
            self.await_status("Predictions are on")
        self.press("Control+End")

    def open_staged(self, name):
        """Show Git's copy of the file, which is on a read-only file system."""
        self.run("git.refresh")
        self._request("openStaged", name)

    def run(self, command, *arguments):
        """Run a command as a key binding does, whatever the menus hide, and wait for its end."""
        self._request("run", [command, *arguments])

    def _request(self, action, argument):
        number = str(next(self._requests))
        (self.folder.parent / "request.json").write_text(json.dumps([number, action, argument]))
        self.press("Control+Alt+F9")
        self.page.wait_for_selector(f'{REMOTE}[aria-label="{number}"]', state="attached")

    def await_status(self, wanted, patience=PATIENCE):
        def labels():
            items = self.page.locator('.statusbar-item[id^="foreword"]')
            return " ".join(items.evaluate_all("items => items.map(item => item.ariaLabel)"))

        eventually(labels, lambda label: wanted in label, patience=patience)

    def type(self, text, delay=5):
        self._answered = len(self.log())
        self.page.keyboard.type(text, delay=delay)

    def press(self, key):
        self._answered = len(self.log())
        self.page.keyboard.press(key)

    def configure(self, settings):
        """Change the user's settings, and wait until they are in force. None resets one."""
        self._request("configure", settings)

    def burst(self, *keys):
        """Press keys in one turn of the page's event loop, so no extension can answer between."""
        self._answered = len(self.log())
        self.page.evaluate(BURST, keys)

    def log(self):
        files = self.home.glob("logs/*/exthost*/foreword.foreword/Foreword.log")
        return "".join(file.read_text(encoding="utf-8", errors="replace") for file in files)

    def answer(self):
        """Wait for Foreword's verdict on the last key: ghost text, words, open list or nothing."""

        def read():
            place = re.search(r"Ln (\d+), Col (\d+)", "".join(self.texts(CURSOR)))
            return re.findall(rf"at {place[1]}:{place[2]}: (.+)\n", self.log()[self._answered :])

        return eventually(read, patience=SUGGESTION_PATIENCE)[-1]

    def name(self):
        return "".join(self.texts(".tab.active .label-name"))

    def text(self, editor=".editor-instance"):
        """As drawn, so a file has to fit the window."""
        lines = self.page.locator(f"{editor} .view-line").evaluate_all(READ_LINES, GHOST)
        return "\n".join(line for _, line in sorted(lines)).replace("\N{NO-BREAK SPACE}", " ")

    def words(self):
        rows = self.page.locator(".suggest-widget.visible .monaco-list-row").evaluate_all(
            "rows => rows.map(r => [+r.dataset.index, r.querySelector('.label-name').textContent])"
        )
        return [word for _, word in sorted(rows)]

    def selected(self):
        return "".join(self.texts(".suggest-widget.visible .monaco-list-row.focused .label-name"))

    def ghost(self):
        return "".join(self.texts(GHOST))

    def messages(self):
        return "\n".join(self.page.evaluate("[...told]"))

    def forget_messages(self):
        self.run("notifications.clearAll")
        self.page.wait_for_selector(".notification-list-item-message", state="detached")
        self.page.evaluate("told.clear()")

    def accept_word(self):
        self.press("Tab")

    def redact(self):
        self.command("Foreword: Redact Postcodes")

    def undo(self):
        self.press("Control+z")

    def open_similar(self, title):
        origin = self.name()
        self.command("Foreword: Find Similar Documents")
        row = eventually(self.choices, lambda rows: rows and title in rows[0])[0]
        self.press("Enter")
        # If another file opened first, the command would end in an error dialog.
        self.page.wait_for_selector(f'.monaco-editor.focused:not([data-uri$="/{origin}"])')
        return row


def shared(tmp_path_factory, **options):
    """An editor for a module's tests, as one takes seconds to start. Each has its own file."""
    parent = tmp_path_factory.mktemp("vscode")
    return closing(VSCode(make_workspace(parent), environment(parent / "home"), **options))
