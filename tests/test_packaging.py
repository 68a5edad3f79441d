"""The four layers install under `combatlog.`, whole, and never under their bare names."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ("events", "projections", "engine", "replay")


@pytest.fixture(scope="module", params=["with links", "without links"])
def wheel(request, tmp_path_factory):
    """Windows checks a link out as a small text file."""
    source = tmp_path_factory.mktemp("source")
    for folder in (*LAYERS, "combatlog"):
        shutil.copytree(ROOT / folder, source / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    if request.param == "without links":
        for layer in LAYERS:
            (source / "combatlog" / layer).unlink()
            (source / "combatlog" / layer).write_text(f"../{layer}")
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_every_source_file_and_nothing_else(wheel):
    wanted = {
        f"{'combatlog/' * (folder in LAYERS)}{Path(parent, name).relative_to(ROOT).as_posix()}"
        for folder in (*LAYERS, "combatlog")
        for parent, _, names in os.walk(ROOT / folder)
        for name in names
        if not name.endswith(".pyc") and name not in LAYERS
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_the_demo_runs_from_the_wheel_beside_a_users_own_events_module(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    for layer in LAYERS:
        (tmp_path / f"{layer}.py").write_text("raise SystemExit('the wrong module')")
    # -S leaves out the hook of an editable install, so that only the wheel can supply combatlog.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    command = [sys.executable, "-S", "-m", "combatlog", "demo"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The log is in demo.db" in done.stdout
