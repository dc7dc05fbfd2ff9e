"""The course as others install and host it. Tests that build with conda need QCOG_SLOW=1."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect
from traitlets.config.loader import PyFileConfigLoader

from benchmarks import harness
from qcog_widgets.app.course import lessons
from tests.survey import exports

ROOT = Path(__file__).parents[2]
COURSE = "voila/render/notebooks"
slow = pytest.mark.skipif(
    not os.environ.get("QCOG_SLOW"), reason="builds a conda environment: set QCOG_SLOW=1"
)
online = pytest.mark.skipif(
    not (os.environ.get("CI") or os.environ.get("QCOG_SLOW")), reason="installs packages: set CI=1"
)
# What repo2docker installs, at its locked versions, before it reads binder/.
BINDER_BASE = ["ipywidgets", "jupyter-resource-usage", "jupyterhub", "jupyterlab", "notebook"]
# From googlecolab/backend-info, October 2026.
COLAB = """anywidget==0.9.21 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1
jupyter_client==7.4.9 jupyter_server==2.20.0 matplotlib==3.10.0 notebook==6.5.7 numpy==2.1.3
pandas==2.2.3 psutil==5.9.5 pyzmq==27.0.2 scipy==1.16.3 tornado==6.6 traitlets==5.7.1
xarray==2025.12.0"""
FIT = """
from qcog_widgets import datasets, fitting
coin = fitting.Family("Coin", lambda p: [[p, 1 - p]], {"p": (0, 1)})
fits = fitting.fit_people(coin, [[[3, 1]], [[1, 3]]])
assert fits.table()["p"].round(2).tolist() == [0.75, 0.25]
"""
# A real hub has accounts. Here any name will do, and each gets a user id of its own if we may.
TEST_HUB = """
import os
import re
from jupyterhub.spawner import SimpleLocalProcessSpawner

class Spawner(SimpleLocalProcessSpawner):
    home_dir_template = {homes!r} + "/{{username}}"

    def make_preexec_fn(self, name):
        def become_user():
            os.makedirs(self.home_dir, 0o700, exist_ok=True)
            os.chdir(self.home_dir)
            if os.getuid() == 0:
                os.chown(".", 61000 + self.user.id, 61000 + self.user.id)
                os.setgroups([])
                os.setgid(61000 + self.user.id)
                os.setuid(61000 + self.user.id)
        return become_user

load_subconfig({shipped!r})
c.JupyterHub.spawner_class = Spawner
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
"""


def micromamba(*words):
    subprocess.run(["micromamba", *map(str, words), "--yes"], check=True)


def bare_python(prefix, version):
    micromamba("create", "-p", prefix, "-c", "conda-forge", f"python={version}", "pip")
    return prefix


def uv(*words):
    command = [sys.executable, "-m", "uv", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed(prefix):
    return set(uv("pip", "freeze", "--python", prefix).lower().replace("-", "_").split())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def on_path(prefix):
    return {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def upload_an_export(upload):
    data = exports.as_csv(exports.qualtrics())
    file = {"name": "export.csv", "mimeType": "text/csv", "buffer": data}
    upload.get_by_label("CSV, TSV or xlsx").set_input_files(file)
    upload.get_by_role("button", name="Confirm and analyse").click()
    expect(upload.get_by_role("group", name="Counts", exact=True)).to_be_visible()


@pytest.fixture
def scratch(monkeypatch):
    """The working folder: away from the checkout, and open to a hub's users. Holds a clone."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copytree(ROOT, folder / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        monkeypatch.chdir(folder)
        yield folder


@pytest.fixture
def conda(browser, scratch):
    """environment.yml, built. The clone is then removed, so that only the wheel can be at work."""
    micromamba("create", "-p", scratch / "env", "-f", scratch / "clone" / "environment.yml")
    shutil.rmtree(scratch / "clone")
    return scratch / "env"


@pytest.fixture
def visit_server(page, live, drag):
    """Start a Jupyter server under a base URL, as Binder does, and use the given lessons."""

    def visit(command, names, **environment):
        port = harness.free_port()
        options = [f"--ip={harness.HOST}", f"--port={port}", "--no-browser", "--allow-root"]
        options += ["--ServerApp.base_url=/user/a-b/", "--IdentityProvider.token=test"]
        course = f"http://{harness.HOST}:{port}/user/a-b/{COURSE}"
        with harness.running([*command, *options], port, **environment):
            assert "/login" in requests.get(f"{course}/{names[0]}.ipynb").url
            page.goto(f"{course}/index.ipynb?token=test")
            assert page.locator(".qcog-lessons img").first.evaluate("image => image.naturalWidth")
            for name in names:
                live(page)
                page.locator(f".qcog-lessons a[href='{name}.ipynb']").click()
                expect(page.locator(f"[data-qcog-lesson='{name}'] .qcog-output")).not_to_have_count(
                    0
                )
                expect(page.locator(".qcog-status")).to_be_hidden()
                expect(page.locator(".qcog-problem")).to_have_count(0)
                if page.locator(".qcog-explorer input[type=range]:visible").count():
                    drag(live(page))
                if name == "15_your_data":
                    upload_an_export(page.locator(".qcog-upload"))
                page.locator(".qcog-home").click()
            # Leaving a page stops its kernel.
            live(page)
            page.goto("about:blank")
            eventually(lambda: not page.request.get(course.replace(COURSE, "api/kernels")).json())

    return visit


@online
@pytest.mark.parametrize("system", ["windows", "aarch64-apple-darwin", "x86_64-apple-darwin"])
@pytest.mark.parametrize("python", ["3.13", "3.14", "3.15"])
def test_no_compiler_is_needed_on_windows_or_a_mac(system, python, monkeypatch, tmp_path):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")
    target = [f"--python-platform={system}", f"--python-version={python}", "--only-binary=:all:"]
    uv("pip", "compile", ROOT / "pyproject.toml", *target, "--output-file", tmp_path / "all.txt")
    assert "voila==" in (tmp_path / "all.txt").read_text()


@pytest.fixture
def install_and_use(scratch, visit_server):
    """Install on a version of Python, fit, and use two lessons. Gives that JupyterLab's command."""

    def run(python, *pins):
        prefix = bare_python(scratch / "env", python)
        uv("pip", "install", "--python", prefix, scratch / "clone", *pins)
        subprocess.run([prefix / "bin" / "python", "-c", FIT], check=True)
        lab = str(prefix / "bin" / "jupyter-lab")
        enable = "--ServerApp.jpserver_extensions=qcog_widgets.app.extension=True"
        visit_server([lab, enable], ["02_conjunction_fallacy", "15_your_data"], **on_path(prefix))
        return lab

    return run


@online
def test_the_course_runs_on_the_latest_python(install_and_use):
    install_and_use("3.15")


@online
def test_the_course_runs_on_its_lower_bounds(install_and_use):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [one.replace(">=", "==") for one in project["dependencies"]]
    assert all("==" in one for one in lowest)
    lab = install_and_use(project["requires-python"].removeprefix(">="), *lowest)

    # This Jupyter cannot encrypt its kernels, so it must not serve a hub's user.
    hub = PyFileConfigLoader(str(ROOT / "hub" / "jupyterhub_config.py")).load_config()
    refused = subprocess.run([lab, *hub.Spawner.args], capture_output=True, timeout=60)
    assert b"too old to encrypt" in refused.stderr


@slow
def test_a_lesson_and_a_lab_run_on_colabs_versions_and_replace_none(scratch):
    prefix = bare_python(scratch / "env", "3.13")
    uv("pip", "install", "--python", prefix, *COLAB.split())
    subprocess.run([prefix / "bin" / "pip", "install", "-q", scratch / "clone"], check=True)
    assert set(COLAB.split()) <= installed(prefix)
    for name in ("notebooks/02_conjunction_fallacy", "marking/source/lab1/lab1_primer"):
        command = [prefix / "bin" / "jupyter-execute", scratch / "clone" / f"{name}.ipynb"]
        subprocess.run(command, env=os.environ | on_path(prefix), check=True)


@slow
def test_the_conda_environment_runs_the_course_from_its_wheel(conda, page, live, drag):
    port = harness.free_port()
    command = [str(conda / "bin" / "qcog-widgets"), "serve", f"--port={port}", "--no-browser"]
    with harness.running(command, port):
        page.goto(f"http://{harness.HOST}:{port}")
        page.locator(".qcog-lessons a[href^='02_']").click()
        drag(live(page))


@slow
def test_binder_replayed(scratch, visit_server, monkeypatch):
    prefix = scratch / "env"
    monkeypatch.chdir(scratch / "clone")
    # repo2docker's lock names conda's builds; the same versions are taken here as wheels.
    uv("pip", "install", "--no-deps", "--target", scratch, "jupyter-repo2docker==2026.4.0")
    lock = scratch / "repo2docker/buildpacks/conda/environment.py-3.14-linux-64.lock"
    locked = re.findall(r"/([a-z][\w-]*?)(?:-base|-core)?-([\d.]+)-\w+\.conda", lock.read_text())
    pins = {
        name: version for name, version in locked if not name.startswith(("pydantic", "tzdata"))
    }
    (scratch / "pins.txt").write_text("\n".join(map("==".join, pins.items())))
    bare_python(prefix, "3.14")
    uv("pip", "install", "--python", prefix, "--constraint", scratch / "pins.txt", *BINDER_BASE)
    micromamba("env", "update", "-p", prefix, "--file", "binder/environment.yml")
    subprocess.run(["./binder/postBuild"], env=os.environ | on_path(prefix), check=True)
    assert f"ipykernel=={pins['ipykernel']}" in installed(prefix)
    names = [lesson.name for lesson in lessons() if lesson.name[0].isdigit()]
    visit_server([str(prefix / "bin" / "jupyter-lab")], names, **on_path(prefix))


@slow
def test_two_users_of_a_hub_land_in_the_app_and_stay_apart(conda, scratch, new_page, live, drag):
    micromamba("install", "-p", conda, "-c", "conda-forge", "jupyterhub")
    uv("pip", "install", "--python", conda, "-r", ROOT / "pyproject.toml", "--extra=hub")
    ports = {name: harness.free_port() for name in ("port", "hub_port", "proxy_port")}
    shipped = str(ROOT / "hub" / "jupyterhub_config.py")
    (scratch / "homes").mkdir()
    config = TEST_HUB.format(homes=str(scratch / "homes"), shipped=shipped, **ports)
    (scratch / "jupyterhub_config.py").write_text(config)
    hub = f"http://{harness.HOST}:{ports['port']}"

    def sign_in(name):
        page = new_page()
        page.goto(f"{hub}/hub/login")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Username").press("Enter")
        page.wait_for_url(f"{hub}/user/{name}/{COURSE}/index.ipynb*")
        page.locator(".qcog-lessons a[href^='02_']").click()
        return page

    with harness.running([str(conda / "bin" / "jupyterhub")], ports["port"], **on_path(conda)):
        eventually(lambda: requests.get(f"{hub}/hub/health").ok)
        first, second = sign_in("first"), sign_in("second")
        untouched = live(second).locator("svg[role=img]").inner_html()
        drag(live(first))
        assert live(second).locator("svg[role=img]").inner_html() == untouched

        connections = list((scratch / "homes").glob("**/runtime/kernel-*.json"))
        assert connections and all("curve_secretkey" in one.read_text() for one in connections)
        assert second.request.get(f"{hub}/user/first/{COURSE}/index.ipynb").status == 403
        if os.getuid() == 0:
            assert len({home.stat().st_uid for home in (scratch / "homes").iterdir()}) == 2

        first.evaluate("dispatchEvent(new Event('pagehide'))")  # stops that page's kernel
        expect(first.locator(".qcog-explorer[data-state=live]")).to_have_count(0)
        drag(live(second))
