"""How the extension comes by its server. Each test has a new VS Code."""

import json

from editors.rig import INSTALL_PATIENCE, SERVER, eventually
from editors.steps import await_ghost, start_file
from editors.vscode import VSCode


def test_the_first_run_installs_the_server(launch):
    vscode = launch(VSCode, server=False)
    start_file(vscode, served=False)
    eventually(vscode.messages, lambda told: "Setting up Foreword" in told)
    vscode.await_status("Predictions are on", INSTALL_PATIENCE)
    await_ghost(vscode)
    assert list(vscode.home.glob("User/globalStorage/foreword.foreword/env-*/bin/foreword"))


def test_without_python_it_says_what_to_install(launch):
    vscode = launch(VSCode, server=False, python=False)
    start_file(vscode, served=False)
    eventually(vscode.messages, lambda told: "Install Python 3.11 or newer" in told)
    vscode.await_status("has stopped")


def test_the_user_chooses_the_program_and_an_untrusted_workspace_cannot(launch, tmp_path):
    (tmp_path / "notes/.vscode").mkdir(parents=True)
    (tmp_path / "notes/.vscode/settings.json").write_text(json.dumps({"foreword.path": "absent"}))
    # code-server is a remote window, and those take a machine's settings from this file.
    machine = tmp_path / "home/data/code-server/Machine"
    machine.mkdir(parents=True)
    (machine / "settings.json").write_text(json.dumps({"foreword.path": str(SERVER)}))
    settings = {
        "security.workspace.trust.enabled": True,
        "security.workspace.trust.startupPrompt": "never",
    }
    vscode = launch(VSCode, settings, server=False, python=False)
    start_file(vscode)
    eventually(lambda: vscode.texts(".statusbar-item"), lambda items: "Restricted" in str(items))
    await_ghost(vscode)
