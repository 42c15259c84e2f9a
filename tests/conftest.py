import os
import sys

import pytest
from hypothesis import settings

import tiny_transformer
from mock_hub import Hub

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    """No test, and no process that it starts, touches the user's cache folder."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def private_data(tmp_path_factory, monkeypatch):
    """The data folder, empty, so that no test meets the large model that the user installed."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def private_data_for_shared_fixtures(tmp_path_factory):
    """A module's or a session's fixtures are set up before `private_data` is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def hub(tmp_path_factory, monkeypatch):
    """A hub that holds the tiny model, which every process started from now on takes as pinned."""
    folder = tmp_path_factory.mktemp("published")
    hub = Hub(tiny_transformer.publish(folder), folder)
    hub.startup = tmp_path_factory.mktemp("startup") / "sitecustomize.py"
    hub.startup.write_text(
        "from foreword.large_model import release\n"
        "from foreword.large_model.release import Config, File, Release\n"
        f"release.RELEASE = {hub.release!r}\n"
    )
    sources = [os.path.dirname(os.path.dirname(sys.modules["foreword"].__file__))]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(hub.startup.parent), *sources]))
    for name in [name for name in os.environ if name.startswith(("HF_", "ORT_", "PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield hub
    hub.close()
