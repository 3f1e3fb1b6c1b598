"""`course doctor`, with each fault brought about. Every server is a mock on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from huggingface_hub import constants
from safetensors.numpy import save_file

from course.classroom.setup import __main__ as set_up
from course.classroom.setup import doctor
from course.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")
SECRET = "hunter2-0123456789"


@pytest.fixture(autouse=True)
def plain_machine(workspace, tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_API_KEY", "_API_BASE", "_BASE_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    for name in "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_PATH", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def check(monkeypatch, capsys):
    """Run one check through the command. Returns its status and all that it says."""
    checks = doctor.CHECKS

    def run(name):
        monkeypatch.setattr(doctor, "CHECKS", {name: checks[name]})
        status = main(["doctor", "--json"])
        out, err = capsys.readouterr()
        finding, summary = map(json.loads, out.splitlines())
        assert SECRET not in out + err
        assert status == (finding["status"] == "fault") == ("NOT READY" in summary["found"])
        if finding["status"] != "ok":
            assert finding["fix"] and finding["found"] in summary["found"]
        return finding["status"], f"{finding['found']} {finding['fix']}"

    return run


def says(result, status, *words):
    assert result[0] == status and all(word in result[1] for word in words), result


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


@pytest.fixture
def closed_port():
    with socket.socket() as refusing:  # bound but not listening, so every connection fails
        refusing.bind(("127.0.0.1", 0))
        yield refusing.getsockname()[1]


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls += 1
        choice = {"index": 0, "message": {"content": "OK"}, "finish_reason": "stop"}
        echo = {"error": {"message": f"You sent {self.headers['Authorization']}"}}
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        reply = {"choices": [choice]} if self.server.status == 200 else echo
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Chat) as mock:
        mock.status, mock.calls = 200, 0
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.mark.models
@pytest.mark.slow
def test_a_sound_machine_is_ready_and_nothing_is_contacted():
    script = (
        "import socket, sys; from course.cli import main; calls = []\n"
        "socket.getaddrinfo = socket.socket.connect = lambda *a, **k: calls.append(a)\n"
        "sys.exit(main(['doctor']) or calls or None)"
    )
    if os.name == "nt":  # there, asyncio connects to itself
        script = script.replace(" = socket.socket.connect", "")
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert ": READY | " in done.stdout.splitlines()[-1]
    assert all(f" {name} " in done.stdout for name in doctor.CHECKS)


def test_a_package_that_is_too_old(check, tmp_path, monkeypatch):
    write(tmp_path / "litellm-1.0.dist-info/METADATA", "Name: litellm\nVersion: 1.0")
    monkeypatch.syspath_prepend(tmp_path)
    says(check("python"), "fault", "litellm 1.0 is not", "start.py")


def test_a_package_that_does_not_import_costs_only_its_check(check, monkeypatch):
    monkeypatch.setitem(sys.modules, "psutil", None)
    says(check("memory"), "fault", "could not be checked", "psutil")


@pytest.mark.parametrize(("free", "status"), [(5e7, "fault"), (5e8, "warning"), (5e9, "ok")])
def test_disk_space(check, monkeypatch, free, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    says(check("disk"), status, "GB free")


def test_a_cache_that_cannot_be_written(check, tmp_path, monkeypatch):
    write(tmp_path / "a file", "")
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "a file/cache"))
    says(check("disk"), "fault", "COURSE_CACHE")


@pytest.mark.parametrize(
    ("total", "free", "limit", "status"),
    [(8, 5, "max", "ok"), (8, 1, "max", "warning"), (2, 1, "max", "fault"), (8, 5, 2**31, "fault")],
)
def test_memory(check, monkeypatch, tmp_path, total, free, limit, status):
    write(tmp_path / "memory.max", f"{limit}\n")
    monkeypatch.setattr(doctor, "_CONTAINER_LIMIT", tmp_path / "memory.max")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: (total * 2**30, free * 2**30))
    says(check("memory"), status)


def add_kernel(folder, name, *argv):
    spec = {"argv": argv, "display_name": name, "language": "python"}
    write(folder / "JUPYTER_PATH/kernels" / name / "kernel.json", spec)


def test_another_pythons_kernel_is_in_the_way(check, tmp_path):
    add_kernel(tmp_path, "python3", str(tmp_path / "anaconda/python"))
    says(check("kernel"), "fault", "another Python", "JUPYTER_PATH")


@pytest.mark.slow
def test_a_kernel_that_dies(check, tmp_path):
    add_kernel(tmp_path, "python3", "python", "-c", "pass")
    says(check("kernel"), "fault", "does not start")


@pytest.mark.slow
def test_a_torch_that_does_not_load(check, tmp_path, monkeypatch):
    write(tmp_path / "broken/torch.py", "raise OSError('c10.dll is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "broken"), prepend=os.pathsep)
    says(check("kernel"), "fault", "cannot load", "c10.dll")


def test_the_kernel_for_editors_is_this_python_and_a_stale_one_is_mended(
    check, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(doctor, "_try_kernel", lambda: None)
    spec = tmp_path / "JUPYTER_DATA_DIR/kernels/open-book/kernel.json"
    write(spec, {"argv": [str(tmp_path / "moved/python")], "display_name": "Open Book"})
    says(check("kernel"), "warning", "--setup-only")
    set_up.run_step("workspace")
    assert "the kernel named Open Book" in capsys.readouterr().out
    assert json.loads(spec.read_bytes())["argv"][0] == sys.executable
    says(check("kernel"), "ok")


def test_widgets_that_are_turned_off(check, tmp_path):
    says(check("widgets"), "ok")
    off = {"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": True}}
    write(tmp_path / "JUPYTER_CONFIG_DIR/labconfig/page_config.json", off)
    says(check("widgets"), "fault", "labextension enable")


def test_missing_models_are_not_fetched(check, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("went online"))
    says(check("models"), "fault", "the judge is not downloaded", "--pack")
    says(check("llm"), "fault", "cannot be loaded")


def test_a_model_in_a_folder(check, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_LLM", str(tmp_path))
    says(check("models"), "fault", "the llm lacks", "COURSE_LLM")
    for name in "config.json", "tokenizer.json", "tokenizer_config.json":
        write(tmp_path / name, {})
    weights = tmp_path / "model.safetensors"
    save_file({"w": np.ones(9)}, weights)
    says(check("llm"), "fault", "not a chat model")
    write(tmp_path / "chat_template.jinja", "")
    says(check("llm"), "ok")
    weights.write_bytes(weights.read_bytes()[:-1])
    says(check("models"), "fault", "the llm is cut short")


def test_proxies(check, monkeypatch, server, closed_port):
    live, dead = (f"http://me:{SECRET}@127.0.0.1:{p}" for p in (server.server_port, closed_port))
    monkeypatch.setenv("HTTP_PROXY", live)
    says(check("proxy"), "ok", "takes connections")
    monkeypatch.delenv("NO_PROXY")
    says(check("proxy"), "warning", "NO_PROXY=localhost")
    monkeypatch.setenv("HTTP_PROXY", dead)
    says(check("proxy"), "warning", "HTTP_PROXY does not answer")
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed_port}/{SECRET}@127.0.0.1")
    says(check("proxy"), "warning", "not an address", "%2F")
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    says(check("proxy"), "warning", "SSL_CERT_FILE")


def test_a_server_is_really_asked_and_its_key_is_never_shown(check, workspace, server, closed_port):
    def set_up(model="openai/mock", port=server.server_port):
        lines = [f"COURSE_LLM={model}", f"COURSE_LLM_API_BASE=http://127.0.0.1:{port}/v1"]
        write(workspace / ".env", "\n".join([*lines, f"COURSE_LLM_API_KEY={SECRET}"]))

    set_up()
    says(check("llm"), "ok", "openai/mock replies")
    server.status = 401
    says(check("llm"), "fault", "did not accept your key", "COURSE_LLM_API_KEY")
    assert server.calls == 2
    set_up(port=closed_port)
    says(check("llm"), "fault", "Cannot connect", "COURSE_LLM_API_BASE")
    set_up(model=SECRET)  # pasted into the wrong line
    says(check("llm"), "fault", "No provider is known for ***")
