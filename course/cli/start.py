"""Copy the notebooks to a workspace, never over your work, and open JupyterLab."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from course._errors import InputError
from course.cli.shared import path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", metavar="DIR", help="default: my-course")
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=int, metavar="N", help="default: 8888 or the next free one")
    add("--fresh", metavar="LESSON", help="open a clean copy of a notebook, put beside yours")
    add("--work", type=path, metavar="FILE", help="take in the work that the website exported")


def run(options: Namespace) -> None:
    from course.classroom.lab import serve

    if options.port is not None and not 0 < options.port < 65536:
        raise InputError(f"The port must be from 1 to 65535, not {options.port}.")
    folder, notebook = prepare(options.folder, fresh=options.fresh, exported=options.work)
    if "JUPYTERHUB_SERVICE_URL" in os.environ and options.port is None:
        print(f"On a JupyterHub, JupyterLab is running already. Open {notebook} in it.")
        return
    print("To stop JupyterLab, press Ctrl-C twice here.")
    # The kernel, and `course` in a Jupyter terminal, must come from this same environment.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    serve(folder, notebook, port=options.port, browser=not options.no_browser)


def prepare(
    named: str | None, *, fresh: str | None, exported: Path | None = None
) -> tuple[Path, str]:
    """Bring the workspace up to date. Returns it, and the notebook to open."""
    from course.classroom import browser_work, workspace
    from course.classroom.home import HOME, carry_on, update_home

    folder = workspace.choose_workspace(named)
    wanted = None if fresh is None else workspace.find_notebook(fresh)
    work = browser_work.read_work(exported) if exported else {}
    copied = workspace.fill_workspace(folder)
    os.environ["COURSE_WORKSPACE"] = str(folder)
    print(f"Your notebooks and progress are in {folder} ({len(copied)} copied there now).")
    notebook = (
        HOME if (folder / "progress.json").exists() or carry_on() else workspace.first_lesson()
    )
    if exported:
        notebook = min(browser_work.take_in(work, folder), default=notebook)
    update_home(folder)
    if wanted:
        notebook = workspace.fresh_copy(folder, wanted)
        print(f"A clean copy of {wanted.name} is beside yours, as {notebook}.")
    if behind := workspace.kept_behind(folder):
        print(f"Kept as you left them, though not the latest version: {', '.join(behind)}")
        start = f'course start "{named}"' if named else "course start"
        print(f"For a new copy beside yours: {start} --fresh {Path(behind[0]).stem}")
    return folder, notebook
