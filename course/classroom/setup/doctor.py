"""The checks of `course doctor`. Each does its own imports, so a broken package costs only it.

A check returns what it found if all is well, and otherwise raises `Fault` or `Risk`. Nothing is
contacted but the proxy and the language model that the user has set.
"""

import os
import platform
import re
import shutil
import socket
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from subprocess import DEVNULL
from urllib.parse import urlsplit

from course._errors import InputError, ModelError
from course._status import working
from course.classroom.setup.machine import obstacle, this_machine

KERNEL = "open-book"  # the name under which editors find this Python
_PACKAGE = "open-book-rag"
_REINSTALL = "Delete the course's .venv folder, which holds none of your work, and run start.py."
_GB = 2**30
_LESSON_PEAK = 3.6 * _GB  # just over lesson 23's, with four models loaded in float32
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_KERNEL_SECONDS = 120  # a virus scanner can make the first import of torch this slow
_PROXY_SECONDS = 3
_REPLY_SECONDS = 30
_TRIAL = "import course, ipywidgets, torch; torch.ones(2).sum(); display(ipywidgets.Button())"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "widgets", "jupyterlab-plotly": "figures"}
_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}


@dataclass(frozen=True)
class Finding:
    """`found` is passed on to an instructor, so paths go in `fix`."""

    check: str
    status: str  # "ok", "warning" or "fault"
    found: str
    fix: str = ""


class Fault(Exception):
    """What was found that stops the course, and how to mend it."""


class Risk(Fault):
    """One that may not stop the course, and so is only a warning."""


def check_python() -> str:
    from packaging.requirements import Requirement

    # The folder's path and the venv module matter only while installing.
    if problem := obstacle(this_machine()._replace(has_venv=True), ""):
        raise Fault("PyTorch cannot run on this Python", problem)
    for need in map(Requirement, metadata.requires(_PACKAGE) or []):
        if need.marker and not need.marker.evaluate({"extra": ""}):
            continue
        try:
            version = metadata.version(need.name)
        except metadata.PackageNotFoundError:
            raise Fault(f"{need.name} is not installed", _REINSTALL) from None
        if not need.specifier.contains(version, prereleases=True):
            raise Fault(f"{need.name} {version} is not {need}", _REINSTALL)
    return f"{platform.python_version()}, with every package"


def check_disk() -> str:
    from course._settings import cache_folder, workspace

    places = []
    for name, folder in ("workspace", workspace()), ("cache", cache_folder()):
        try:
            nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
            tempfile.TemporaryFile(dir=nearest).close()
        except OSError:
            fix = f"Set COURSE_{name.upper()} to a folder of your own, in place of {folder}."
            raise Fault(f"the {name} cannot be written to", fix) from None
        places.append((name, folder, shutil.disk_usage(nearest).free / 1e9))
    name, folder, free = min(places, key=lambda place: place[-1])
    if free < 1:
        problem = Fault if free < 0.1 else Risk
        raise problem(f"{free:.1f} GB free for the {name}", f"Make 1 GB of room for {folder}.")
    return f"{free:.0f} GB free"


def check_memory() -> str:
    import psutil

    total, free = psutil.virtual_memory()[:2]
    with suppress(OSError, ValueError):  # in a container, psutil sees the whole computer
        total = min(total, int(_CONTAINER_LIMIT.read_bytes()))
    found = f"{min(free, total) / _GB:.1f} GB free of {total / _GB:.0f} GB"
    if total < _LESSON_PEAK:
        fix = "Use a machine or container with 4 GB or more, or Colab: see docs/setup.md."
        raise Fault(found, fix)
    if free < _LESSON_PEAK:
        fix = "A lesson can take 3.6 GB. Close other programs, and the kernels of other lessons."
        raise Risk(found, fix)
    return found


def check_kernel() -> str:
    """The kernel is the Python behind a notebook."""
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    kernels = KernelSpecManager()
    spec = kernels.get_kernel_spec("python3")  # the one that the notebooks ask for
    if not _is_this_python(spec.argv[0]):
        fix = f"Remove or rename {spec.resource_dir}, which is found before the course's own."
        raise Fault("the notebooks would run in another Python", fix)
    _try_kernel()
    with suppress(NoSuchKernel):
        if not _is_this_python(kernels.get_kernel_spec(KERNEL).argv[0]):
            found = "the kernel named Open Book, for VS Code, belongs to another copy of the course"
            raise Risk(found, "Run `python start.py --setup-only`.")
    return "starts, runs PyTorch and sends a widget"


def _is_this_python(command: str) -> bool:
    # Jupyter puts its own Python in place of these bare names.
    bare = ("python", "python3", f"python3.{sys.version_info.minor}")
    return command in bare or Path(command).parent == Path(sys.executable).parent


def _try_kernel() -> None:
    from jupyter_client.manager import run_kernel

    outputs: list[dict] = []
    try:
        with run_kernel(
            kernel_name="python3", startup_timeout=_KERNEL_SECONDS, stdout=DEVNULL, stderr=DEVNULL
        ) as kernel:
            reply = kernel.execute_interactive(  # type: ignore[attr-defined]
                _TRIAL, store_history=False, timeout=_KERNEL_SECONDS, output_hook=outputs.append
            )["content"]
    except (OSError, RuntimeError):
        fix = f"Let Python use 127.0.0.1 in your firewall or virus scanner. Or: {_REINSTALL}"
        raise Fault("does not start, or does not answer", fix) from None
    if reply["status"] != "ok":
        fix = f"{_REINSTALL} The error was: {reply['evalue']}"
        raise Fault(f"cannot load the packages ({reply['ename']})", fix)
    if not any(_WIDGET in output["content"].get("data", {}) for output in outputs):
        fix = "Rename the .ipython folder in your home folder: a setting there turns them off."
        raise Fault("sends no widgets", fix)


def check_widgets() -> str:
    """Widgets and figures are drawn in the browser, each by an extension of JupyterLab."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    installed = get_federated_extensions(folders)
    disabled = get_page_config(folders, str(Path(get_app_dir(), "settings")))["disabledExtensions"]
    for name, draws in _EXTENSIONS.items():
        if name not in installed:
            raise Fault(f"JupyterLab cannot draw {draws}", _REINSTALL)
        if name in disabled:
            fix = f"Run `jupyter labextension enable --level=user {name}`."
            raise Fault(f"{draws} are turned off in JupyterLab", fix)
    return "JupyterLab has the extensions for widgets and figures"


def check_models() -> str:
    from huggingface_hub.constants import HF_HUB_CACHE

    from course.models.hub import DEFAULTS, fault_in, is_folder, model_name
    from course.models.language_model import is_local

    fetch = "Run `python start.py --setup-only`, with `--pack FOLDER` if you have no network."
    found, fixes = [], []
    for role, default in DEFAULTS.items():
        name = model_name(role)
        if role == "llm" and not is_local(name):
            name = default  # its tokeniser still counts the tokens
        if fault := fault_in(name):
            found.append(f"the {role} {fault}")
            if name != default:
                fixes.append(f"Check COURSE_{role.upper()}, which is {name}.")
            if not is_folder(name):
                home = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
                fixes += [fetch] if fault == "is not downloaded" else [f"Delete {home}.", fetch]
    if found:
        raise Fault(", ".join(found), " ".join(dict.fromkeys(fixes)))
    return "all four are on this machine"


def check_proxy() -> str:
    """Only warns, since a course that is set up needs no network. Never shows the address."""
    for name in "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "PIP_CERT":
        if (path := os.environ.get(name)) and not Path(path).exists():
            fix = f"Set {name} to your organisation's certificate, or unset it."
            raise Risk(f"{name} names a file that is not there", fix)
    proxies = urllib.request.getproxies()
    schemes = [scheme for scheme in proxies if scheme in ("http", "https", "all")]
    for scheme in schemes:
        name = f"{scheme.upper()}_PROXY"
        if not (address := _address(proxies[scheme])):
            fix = "Write it as http://USER:PASSWORD@HOST:PORT, with %2F for / and %23 for #."
            raise Risk(f"{name} is not an address", fix)
        try:
            socket.create_connection(address, _PROXY_SECONDS).close()
        except (OSError, UnicodeError):
            fix = f"Join the network that it belongs to, or unset {name}. Downloads will fail."
            raise Risk(f"the proxy in {name} does not answer", fix) from None
    if set(schemes) - {"https"} and not urllib.request.proxy_bypass("localhost"):
        fix = "Set NO_PROXY=localhost,127.0.0.1 and add the room's model server, if there is one."
        raise Risk("requests to this machine go through the proxy", fix)
    return "set, and it takes connections" if schemes else "none is set"


def _address(url: str) -> tuple[str, int] | None:
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        port = parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None
    # An @ past the host means that a / or # in the password was read as the end of the address.
    whole = url.count("@") == parts.netloc.count("@")
    return (parts.hostname, port) if parts.hostname and whole else None


def check_llm() -> str:
    """A server is sent one short prompt, past the cache. A local model is not run: that is slow."""
    from course._settings import setting
    from course.models import remote
    from course.models.hub import fault_in, is_folder, model_folder, model_name
    from course.models.language_model import is_local

    name = model_name("llm")
    if not is_local(name):
        seconds = None if setting("COURSE_LLM_TIMEOUT") else _REPLY_SECONDS
        try:
            remote.complete(name, [{"role": "user", "content": "Reply with: OK"}], seconds=seconds)
        except (InputError, ModelError) as error:
            found, _, fix = str(error).partition("; ")  # a cause, and then what to do
            raise Fault(found, fix[:1].upper() + fix[1:] or "Correct that setting.") from None
        return f"{name} replies"
    shown = Path(name).name if is_folder(name) else name
    if fault_in(name):
        raise Fault(f"{shown} cannot be loaded", "See models, above.")
    configs = b"".join(file.read_bytes() for file in model_folder(name).glob("tok*config.json"))
    if not (b'"chat_template"' in configs or any(model_folder(name).glob("chat_template.*"))):
        fix = "Set COURSE_LLM to a model with a chat template: its name often has Instruct in it."
        raise Fault(f"{shown} is not a chat model", fix)
    return f"{shown}, on this machine"


CHECKS = {
    "python": check_python,
    "disk": check_disk,
    "memory": check_memory,
    "kernel": check_kernel,
    "widgets": check_widgets,
    "models": check_models,
    "proxy": check_proxy,
    "llm": check_llm,
}


def examine() -> Iterator[Finding]:
    for name, check in CHECKS.items():
        try:
            with working(f"Checking {name}"):
                status, found, fix = "ok", check(), ""
        except Fault as fault:
            status = "warning" if isinstance(fault, Risk) else "fault"
            found, fix = fault.args
        except Exception as error:  # a broken installation fails in any way it likes
            status, found = "fault", f"could not be checked ({type(error).__name__})"
            fix = f"{_REINSTALL} The error was: {error}"
        yield Finding(name, status, _hidden(found), _hidden(fix))


def _hidden(text: str) -> str:
    """Without keys and passwords, which people also paste into the wrong setting."""
    settings = list(os.environ.items())
    with suppress(ImportError, OSError):
        from course._settings import dotenv

        settings += dotenv().items()
    for name, value in settings:
        if re.search("KEY$|TOKEN$|SECRET|PASSWORD", name.upper()) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "***")
    return re.sub(r"(?<=://)\S+(?=@)|\b(sk-|hf_|gsk_|AIza)[\w-]{16,}", "***", text)


def summarise(findings: list[Finding]) -> Finding:
    """One line from which an instructor can tell who needs help, and with what."""
    faults, warnings = ([f for f in findings if f.status == s] for s in ("fault", "warning"))
    parts = [
        f"Open Book {metadata.version(_PACKAGE)}: {'NOT READY' if faults else 'READY'}",
        f"{platform.system().replace('Darwin', 'macOS')} {platform.machine()}",
        f"Python {platform.python_version()}",
        *(f"{f.check}: {f.found}" for f in findings if f.status == "ok" and f.check == "llm"),
        *(f"{f.check} {f.status}: {f.found}" for f in faults + warnings),
    ]
    line = " ".join(" | ".join(parts).split())
    return Finding("summary", "fault" if faults else "warning" if warnings else "ok", line)
