import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import needs

ROOT = Path(__file__).parents[1]


def test_a_wheel_runs_outside_the_checkout(tmp_path):
    needs.ros()
    source, site = tmp_path / "source", tmp_path / "site"
    clutter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "install", "log")
    shutil.copytree(ROOT, source, symlinks=True, ignore=clutter)
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(tmp_path)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.rmtree(source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    def installed(*arguments):
        path = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])
        command = [sys.executable, "-m", "emotion_decision", *arguments]
        return subprocess.check_output(
            command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": path}, text=True
        )

    assert json.loads(installed("check", "home", "--json"))["file"].startswith(str(site))
    assert "world.sdf" in installed("world", "home", "out")
    life = installed(
        "sim",
        "--simulator",
        "planar",
        "--speed",
        "max",
        "--duration",
        "60",
        "--untrained",
        "--json",
    )
    assert json.loads(life)["sim_seconds"] == 60
    assert list(site.glob("*.data/data/share/emotion_decision/launch/sim.launch.py"))
