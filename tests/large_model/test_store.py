"""Finding the installed model."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tiny_transformer
from foreword.large_model import libraries, store


def test_an_installed_model_is_found(private_data):
    assert store.installed() is None
    folder = tiny_transformer.install(private_data)
    assert store.installed() == folder
    assert folder.is_relative_to(private_data)


@pytest.mark.parametrize("name", store.FILES)
def test_a_part_of_one_is_not(private_data, name):
    (tiny_transformer.install(private_data) / name).unlink()
    assert store.installed() is None


def test_nor_is_one_of_another_version(private_data, monkeypatch):
    tiny_transformer.install(private_data)
    monkeypatch.setattr(store, "VERSION", store.VERSION + 1)
    assert store.installed() is None


def test_nor_one_without_its_libraries(private_data, monkeypatch):
    tiny_transformer.install(private_data)
    monkeypatch.setitem(store.LIBRARIES, "no_such_library", ("1", "2"))
    assert store.installed() is None


@pytest.mark.parametrize("versions", [("999", "1000"), ("0.1", "1")])
def test_a_library_of_the_wrong_version_is_missing(monkeypatch, versions):
    assert libraries.missing() == []
    monkeypatch.setitem(store.LIBRARIES, "tokenizers", versions)
    assert libraries.missing() == ["tokenizers"]


def test_the_libraries_are_those_of_the_extra():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["large"] == libraries.REQUIREMENTS


def test_looking_imports_nothing_heavy(private_data):
    tiny_transformer.install(private_data)
    code = "import sys, foreword.large_model.store as s; assert s.installed(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", *store.LIBRARIES}.intersection(modules)
