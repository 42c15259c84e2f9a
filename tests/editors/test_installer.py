"""clients/install.py, given a wheel with no dependencies so that it needs no network."""

import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

from editors.rig import REPOSITORY


def make_wheel(folder, version):
    path = folder / f"foreword-{version}-py3-none-any.whl"
    info = f"foreword-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("foreword/__init__.py", f"version = '{version}'")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: foreword\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return path


def install(home, wheel):
    command = [sys.executable, "-I", REPOSITORY / "clients/install.py", home, wheel]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def installed_version(home, outcome):
    assert outcome.returncode == 0, outcome.stderr
    python = home / outcome.stdout.splitlines()[-1]
    program = "import foreword; print(foreword.version)"
    return subprocess.check_output([python, "-I", "-c", program], text=True).strip()


def test_two_windows_share_one_environment_until_an_update_replaces_it(tmp_path):
    home, first = tmp_path / "Мои файлы #1", make_wheel(tmp_path, "1")
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(install, [home] * 2, [first] * 2))
    assert [installed_version(home, outcome) for outcome in outcomes] == ["1", "1"]
    assert "..." not in install(home, first).stdout

    assert installed_version(home, install(home, make_wheel(tmp_path, "2"))) == "2"
    assert len(list(home.iterdir())) == 1


def test_an_environment_that_lost_its_python_is_made_again(tmp_path):
    home, wheel = tmp_path / "home", make_wheel(tmp_path, "1")
    (home / install(home, wheel).stdout.splitlines()[-1]).unlink()
    assert installed_version(home, install(home, wheel)) == "1"


def test_a_failure_gives_the_reason_and_leaves_nothing(tmp_path):
    home, wheel = tmp_path / "home", make_wheel(tmp_path, "1")
    wheel.write_bytes(b"cut short")
    outcome = install(home, wheel)
    assert outcome.returncode == 20
    assert "invalid" in outcome.stderr
    assert list(home.iterdir()) == []
