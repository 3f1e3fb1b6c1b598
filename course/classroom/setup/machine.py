"""What this machine is, and whether the course can be installed on it."""

import ctypes
import importlib.util
import platform
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

CPU_TORCH = "https://download.pytorch.org/whl/cpu"
USE_LINUX = "Run the course on Linux, in a virtual machine or over SSH: see docs/setup.md."


class Machine(NamedTuple):
    """What decides whether PyTorch can be installed."""

    system: str  # "linux", "darwin" or "win32"
    chip: str  # The one this Python was built for.
    release: tuple[int, ...] = ()  # Of macOS, or on Linux of glibc.
    bits: int = 64
    python: tuple[int, ...] = sys.version_info[:3]
    standard_python: bool = True
    has_venv: bool = True
    rosetta: bool = False
    visual_cpp: bool = True
    long_paths: bool = True


def this_machine() -> Machine:
    version = platform.mac_ver()[0] or platform.libc_ver()[1]
    machine = Machine(
        system=sys.platform,
        chip=platform.machine().lower(),
        release=tuple(int(number) for number in re.findall(r"\d+", version)),
        bits=8 * ctypes.sizeof(ctypes.c_void_p),
        standard_python=sys.implementation.name == "cpython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED"),
        has_venv=all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")),
    )
    if sys.platform == "darwin":
        translated = ask("/usr/sbin/sysctl", "-n", "sysctl.proc_translated")
        machine = machine._replace(rosetta=translated == "1")
    if sys.platform == "win32":
        kernel, ntdll = ctypes.windll.kernel32, ctypes.windll.ntdll
        machine = machine._replace(
            chip=sysconfig.get_platform().removeprefix("win-"),  # x64 Python also runs on Arm.
            visual_cpp=all(map(kernel.LoadLibraryW, ["msvcp140.dll", "vcruntime140_1.dll"])),
            long_paths=bool(ntdll.RtlAreLongPathsEnabled() & 0xFF),
        )
    return machine


def obstacle(machine: Machine, folder: str) -> str:
    """Why the course cannot be installed here and what to do instead, or "" if it can."""
    linux, mac, windows = (machine.system == name for name in ("linux", "darwin", "win32"))
    if machine.bits != 64:
        return "PyTorch needs a 64-bit system and Python. Install 64-bit Python from python.org."
    if not machine.standard_python:
        return "PyPy and free-threaded Python lack some packages. Use Python from python.org."
    if mac and machine.rosetta:
        return (
            "This Python runs as Intel code under Rosetta, where PyTorch does not. Install Python "
            "from python.org and run `arch -arm64 python3 start.py`."
        )
    if mac and machine.chip != "arm64":
        return f"PyTorch has no build for Intel Macs. {USE_LINUX}"
    if mac and machine.release < (14,):
        return "PyTorch needs macOS 14 or later. Every Mac with Apple silicon can update to it."
    if windows and machine.chip != "amd64":
        return "PyTorch has no build for Windows on Arm. Run the course in WSL: `wsl --install`."
    if windows and not machine.visual_cpp:
        return (
            "PyTorch needs Microsoft's Visual C++ runtime. Install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe and run this again."
        )
    if windows and len(folder) > 98 and not machine.long_paths:
        return "This folder's path is over 98 characters, too long for Windows. Move it to C:\\rag."
    if windows and not folder.isascii() and machine.python < (3, 12, 4):
        return "This Python misreads non-ASCII paths. Use 3.13, or move this folder to C:\\rag."
    if not (mac or windows or (linux and machine.chip in ("x86_64", "aarch64"))):
        return f"PyTorch has no build for {machine.system} on {machine.chip}. {USE_LINUX}"
    if linux and machine.release < (2, 28):  # musl gives no version, or 1.x.
        return (
            "PyTorch needs glibc 2.28 or later, and this system has an older one or musl. "
            "Use Debian 12 or Ubuntu 24.04, in a container or virtual machine if need be."
        )
    if not machine.has_venv:
        package = f"python3.{machine.python[1]}-venv"
        return f"Python's venv module is missing. On Debian or Ubuntu: `sudo apt install {package}`"
    return ""


def ask(*command: str | Path) -> str:
    """What a command prints, or "" if it fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, errors="replace").strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def has_own_source(pip_config: str) -> bool:
    """Does this output of `pip config list` name a mirror or a folder of wheels?"""
    option = r"^(?:global|install|:env:)\.(?:(?:extra-)?index-url|find-links|no-index)=(.*)"
    values = re.findall(option, pip_config, re.MULTILINE)
    return any(value.strip("'\" \r").lower() not in ("", "0", "false", "no") for value in values)
