"""The files that install the course agree. tests/browser/test_hosted.py runs them."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import unquote

import yaml
from traitlets.config.loader import PyFileConfigLoader

ROOT = Path(__file__).parents[2]
APP = "voila/render/notebooks/index.ipynb"


def read_yaml(name):
    return yaml.safe_load((ROOT / name).read_text(encoding="utf-8"))


def binder_links(root):
    readme = (root / "README.md").read_text(encoding="utf-8")
    return re.findall(r"mybinder\.org/v2/gh/(\S+?)/HEAD\?urlpath=([\w%.]+)", readme)


def test_the_environments_agree_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python, *libraries, pip, from_pip = read_yaml("environment.yml")["dependencies"]
    assert {name.replace("-base", "") for name in libraries} <= set(project["dependencies"])
    # Whatever conda does not list comes with the project itself.
    assert from_pip == {"pip": ["."]}
    binders_python, *rest = read_yaml("binder/environment.yml")["dependencies"]
    assert rest == [pip, {"pip": [".."]}]
    versions = (project["requires-python"], binders_python, python)
    oldest, binder, conda = (int(version.split(".")[1]) for version in versions)
    assert oldest <= binder <= conda


def test_one_command_sets_both_binder_links(tmp_path):
    assert len({repository for repository, _ in binder_links(ROOT)}) == 1
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    shutil.copy(ROOT / "README.md", tmp_path)
    script = [sys.executable, tmp_path / "binder" / "set_repository.py"]
    assert subprocess.run([*script, "not a repository"], capture_output=True).returncode == 2
    subprocess.run([*script, "a-school/course"], check=True)
    assert {(repository, unquote(path)) for repository, path in binder_links(tmp_path)} == {
        ("a-school/course", APP),
        ("a-school/course", "lab/tree/notebooks/index.ipynb"),
    }


def test_both_hubs_land_in_the_app_with_the_same_limits():
    hub = PyFileConfigLoader(str(ROOT / "hub" / "jupyterhub_config.py")).load_config()
    user = read_yaml("hub/values.yaml")["singleuser"]
    assert hub.Spawner.default_url == user["defaultUrl"] == f"/{APP}"
    assert hub.Spawner.mem_limit == user["memory"]["limit"]
