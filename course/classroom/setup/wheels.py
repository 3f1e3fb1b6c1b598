"""Fetching the wheels that another machine needs.

`pip download --platform` picks that platform's wheels, but reads markers such as
`sys_platform == "win32"` for the machine it runs on. So the dependencies are followed here, and
pip, which knows the user's mirrors and proxies, is asked only for named files.
"""

import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from course._errors import ModelError
from course.classroom.setup.machine import CPU_TORCH, ask, has_own_source
from course.classroom.setup.manifest import PLATFORMS, pins, requirements


def fetch_wheels(root: Path, folder: Path, platform: str, python: str) -> list[Path]:
    """Put in `folder` every wheel that the course in `root` needs there, and return them."""
    # Some pins differ between the first and the last release of one Python.
    releases = [f"{python}.99", f"{python}.0"]
    return sorted({wheel for r in releases for wheel in _follow(root, folder, platform, r)})


def _follow(root: Path, folder: Path, platform: str, python: str) -> Iterator[Path]:
    markers = _markers(platform, python)

    def applying(lines: list[str], extra: str = "") -> list[Requirement]:
        needs = map(Requirement, lines)
        return [n for n in needs if not n.marker or n.marker.evaluate(markers | {"extra": extra})]

    pinned = {canonicalize_name(pin.name): pin.specifier for pin in applying(pins(root))}
    if platform.startswith("linux"):  # PyPI's own build brings 2.5 GB of CUDA with it
        torch = canonicalize_name("torch")
        pinned[torch] = SpecifierSet(f"{pinned[torch]}+cpu")
    needs = applying(requirements(root))
    seen: set[tuple[str, str]] = set()
    while needs:
        wanted = {(canonicalize_name(n.name), extra) for n in needs for extra in ("", *n.extras)}
        for need in needs:
            pinned.setdefault(canonicalize_name(need.name), need.specifier)
        wanted -= seen
        seen |= wanted
        versions = {str(name): pinned[name] for name, _ in wanted}
        here = _find(versions, folder, platform, python)
        if missing := [f"{name}{versions[name]}" for name in sorted(versions.keys() - here)]:
            _download(missing, folder, platform, python)
            here = _find(versions, folder, platform, python)
        yield from here.values()
        needs = [need for name, extra in wanted for need in applying(_needs(here[name]), extra)]


def _markers(platform: str, python: str) -> dict[str, str]:
    system, chip = PLATFORMS[platform]
    return {
        "sys_platform": system,
        "platform_system": {"win32": "Windows"}.get(system, system.title()),
        "platform_machine": chip.upper() if system == "win32" else chip,
        "os_name": "nt" if system == "win32" else "posix",
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "implementation_version": python,
    }


def _platform_tags(platform: str) -> list[str]:
    """Those of the oldest system that start.py accepts, best first."""
    system, chip = PLATFORMS[platform]
    if system == "linux":
        names = [*(f"_2_{glibc}" for glibc in range(28, 4, -1)), "2014", "2010", "1"]
        return [f"manylinux{name}_{chip}" for name in names]
    return list(tags.mac_platforms((14, 0), chip)) if system == "darwin" else [f"win_{chip}"]


def _find(
    versions: dict[str, SpecifierSet], folder: Path, platform: str, python: str
) -> dict[str, Path]:
    minor, systems = int(python.split(".")[1]), _platform_tags(platform)
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], systems),
        *tags.compatible_tags((3, minor), f"cp3{minor}", systems),
    }
    found = []
    for path in folder.glob("*.whl"):
        with suppress(InvalidWheelFilename):  # such as the `._` files that a Mac leaves on a stick
            name, version, _, its_tags = parse_wheel_filename(path.name)
            if name in versions and version in versions[name] and its_tags & usable:
                found.append((version, str(name), path))
    return {name: path for _, name, path in sorted(found)}


def _needs(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        names = (n for n in archive.namelist() if n.partition(".dist-info/")[2] == "METADATA")
        metadata = archive.read(min(names, key=len))  # longer names are of vendored packages
    return message_from_bytes(metadata).get_all("Requires-Dist", [])


def _download(wanted: list[str], folder: Path, platform: str, python: str) -> None:
    pip = [sys.executable, "-m", "pip"]
    command = [*pip, "download", "--quiet", "--no-deps", "--only-binary=:all:", f"--dest={folder}"]
    command += [f"--python-version={python}"]
    command += [f"--platform={tag}" for tag in _platform_tags(platform)]
    torch = [name for name in wanted if name.endswith("+cpu")]
    if others := [name for name in wanted if name not in torch]:
        _run([*command, *others], f"the packages for {platform}, as it says above")
    if torch:
        index = [] if has_own_source(ask(*pip, "config", "list")) else [f"--index-url={CPU_TORCH}"]
        build = f"{torch[0]}, the CPU build, for {platform} and Python {python.rpartition('.')[0]}"
        _run([*command, *index, *torch], f"{build}. Put its wheel from {CPU_TORCH} in {folder}")


def _run(command: list[str], what: str) -> None:
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).returncode:
        again = "Run this again to carry on: what has arrived is kept."
        raise ModelError(f"pip could not fetch {what}. {again}")
