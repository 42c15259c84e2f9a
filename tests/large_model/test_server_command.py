"""`foreword.installLargeModel`, in the real server, and the libraries that it adds."""

import asyncio
import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import psutil
import pytest
from lsprotocol import types

import lsp_session
from foreword.large_model import libraries, store
from lsp_session import eventually, session
from processes import has_ended

COMMAND = "foreword.installLargeModel"
INSTALLED = "Foreword: The large model is installed."
SITE = Path(sysconfig.get_path("purelib"))

pytestmark = pytest.mark.usefixtures("hub")


def progress(editor):
    [reports] = [
        reports
        for reports in editor.client.progress_reports.values()
        if reports[0].title == "Installing the large model"
    ]
    return reports


async def stalled_install(editor, hub):
    hub.flowing.clear()
    request = asyncio.ensure_future(editor.execute(COMMAND))
    await eventually(hub.halfway.is_set, 60)
    return request


def installer():
    [process] = [
        process
        for process in psutil.Process().children(recursive=True)
        if not has_ended(process) and "--for-server" in process.cmdline()
    ]
    return process


async def test_typing_goes_on_while_it_installs_once(hub):
    async with session() as editor:
        assert COMMAND in editor.result.capabilities.execute_command_provider.commands
        first = await stalled_install(editor, hub)
        second = asyncio.ensure_future(editor.execute(COMMAND))
        assert await editor.complete(editor.open("Thank you for "))
        assert await editor.complete(types.Position(0, 10))
        hub.flowing.set()
        assert await first == await second == {"installed": True}
        assert editor.messages == [INSTALLED]
        _, *reports, end = progress(editor)
        assert end.kind == "end"
        assert reports[0].message.startswith("Downloading")
        assert reports[-1].message == "Converting"
    assert store.installed()
    assert hub.downloads == [store.TOKENIZER, store.CHECKPOINT]


async def test_listeners_hear_of_a_success_only(hub):
    with hub.startup.open("a") as file:
        file.write(
            "from foreword.lsp import large_model_install as feature\n"
            "def register(server, register=feature.register):\n"
            "    installer = register(server)\n"
            "    installer.on_installed.append(lambda: server.tell('Heard.'))\n"
            "    return installer\n"
            "feature.register = register\n"
        )
    checkpoint = hub.files.pop(store.CHECKPOINT)
    async with session() as editor:
        assert await editor.execute(COMMAND) == {"installed": False}
        [message] = editor.client.messages
        assert message.type == types.MessageType.Error
        assert message.message.startswith("Foreword: Could not download model.safetensors")
        assert progress(editor)[-1].kind == "end"

        hub.files[store.CHECKPOINT] = checkpoint
        assert await editor.execute(COMMAND) == {"installed": True}
        assert editor.messages[1:] == [INSTALLED, "Foreword: Heard."]


async def test_a_killed_installer_is_reported(hub):
    async with session() as editor:
        request = await stalled_install(editor, hub)
        installer().kill()
        assert await request == {"installed": False}
        [message] = editor.messages
        assert "could not be installed" in message


async def test_leaving_the_editor_stops_it(hub):
    async with session() as editor:
        request = await stalled_install(editor, hub)
        process = installer()
    request.cancel()
    await eventually(lambda: has_ended(process))
    assert not store.root().exists()


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """The server's Python: a virtual environment with all of this one but the extra `large`.

    Its pip sees no index, only the empty folder `tmp_path / "wheels"`.
    """
    venv.create(tmp_path / "venv", symlinks=True)
    [site] = tmp_path.glob("venv/lib/*/site-packages")
    for path in SITE.iterdir():
        if path.name.partition("-")[0] not in store.LIBRARIES:
            (site / path.name).symlink_to(path)
    python = str(tmp_path / "venv/bin/python")
    monkeypatch.setattr(lsp_session, "SERVER", [python, *lsp_session.SERVER[1:]])
    (tmp_path / "wheels").mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "wheels"))
    return python


def write_wheels(folder):
    """For each library, a small wheel whose module gives way to the real one."""
    module = (
        f"import sys; sys.path.insert(0, {str(SITE)!r})\n"
        "del sys.modules[__name__]; __import__(__name__)\n"
    )
    for name in store.LIBRARIES:
        version = metadata.version(name)
        info = f"{name}-{version}.dist-info"
        with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", module)
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            wheel.writestr(f"{info}/METADATA", about)
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")


async def test_one_step_installs_libraries_and_model(bare, tmp_path):
    async with session() as editor:
        assert await editor.execute(COMMAND) == {"installed": False}
        [message] = editor.messages
        assert "No matching distribution" in message
        assert f"{bare} -m pip install 'huggingface_hub>=" in message

        write_wheels(tmp_path / "wheels")
        assert await editor.execute(COMMAND) == {"installed": True}
        assert editor.messages[1:] == [INSTALLED]
    status = subprocess.check_output([bare, "-m", "foreword", "large-model", "status"], text=True)
    assert "is installed" in status


async def test_an_environment_without_pip_uses_uv(bare, tmp_path, monkeypatch):
    [pip] = tmp_path.glob("venv/lib/*/site-packages/pip")
    pip.unlink()
    uv = tmp_path / "uv"
    uv.write_text(
        f"#!{sys.executable} -I\n"
        "import json, sys\n"
        "open(__file__ + '.json', 'w').write(json.dumps(sys.argv[1:]))\n"
        "sys.exit('error: Failed to fetch')\n"
    )
    uv.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    async with session() as editor:
        await editor.execute(COMMAND)
        [message] = editor.messages
    assert "(Failed to fetch)" in message
    assert f"{uv} pip install --python {bare} " in message
    arguments = json.loads(uv.with_suffix(".json").read_text())
    assert arguments[:4] == ["pip", "install", "--python", bare]
    assert arguments[-4:] == libraries.REQUIREMENTS


async def test_a_system_python_is_left_alone(bare, hub, tmp_path):
    write_wheels(tmp_path / "wheels")
    with hub.startup.open("a") as file:
        file.write("import sys; sys.base_prefix = sys.prefix\n")
    async with session() as editor:
        assert await editor.execute(COMMAND) == {"installed": False}
        [message] = editor.messages
    assert f"Install the libraries with: {bare} -m pip install" in message
    assert not list(tmp_path.glob("venv/lib/*/site-packages/onnx*"))


def test_the_command_line_only_names_missing_libraries(bare, hub):
    command = [bare, "-m", "foreword", "large-model", "install"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    [message] = result.stderr.splitlines()
    assert "needs huggingface_hub, onnx, onnxruntime, tokenizers" in message
    assert f"{bare} -m pip install" in message
    assert hub.headers == []
