"""JupyterLab, set up for a learner: it saves by itself, and says when a cell is run too early."""

import os
import secrets
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyterlab.labapp import LabApp

# Its toolbar button pairs "run all above" with a command that is always enabled. Alone, it would
# be drawn as disabled at the first cell, and never be drawn again.
_SETTINGS = Path(__file__).with_name("lab_settings")


class Kernels(KernelSpecManager):
    """The course's own kernel starts with `name_errors.py` loaded, before any cell has run."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == "python3":
            spec.argv = [*spec.argv, "--ext=course.classroom.name_errors"]
        return spec


def lesson_flags(folder: Path, notebook: str) -> dict[str, Any]:
    """The settings that are the same on a laptop and on a shared server."""
    return {
        "ServerApp.root_dir": folder,
        "ServerApp.log_level": "WARN",
        "ServerApp.kernel_spec_manager_class": f"{__name__}.Kernels",
        "LabApp.default_url": f"/lab/tree/{notebook}",
        "LabApp.app_settings_dir": _SETTINGS,
        "LabApp.extra_labextensions_path": _SETTINGS / "extensions",
        "LabApp.expose_app_in_browser": True,  # so that a check can save, and a button run cells
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }


def serve(folder: Path, notebook: str, *, port: int | None, browser: bool) -> None:
    # Flags outrank a personal Jupyter configuration, which may have turned the token off.
    token = os.environ.get("JUPYTER_TOKEN") or f"t{secrets.token_hex(24)}"
    flags = lesson_flags(folder, notebook) | {
        "ServerApp.ip": "127.0.0.1",
        "IdentityProvider.token": token,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": browser,
    }
    if port is not None:
        flags |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    server = LabApp.initialize_server(argv=[f"--{name}={value}" for name, value in flags.items()])
    print(f"The course is at {server.connection_url}lab/tree/{notebook}?token={token}")
    server.start()
