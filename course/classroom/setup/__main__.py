"""The steps of start.py that need the packages: `models PACK` and `workspace [WORK]`."""

import sys
from pathlib import Path

from ipykernel import kernelspec

from course._errors import InputError
from course.classroom.browser_work import read_work, take_in
from course.classroom.setup.doctor import KERNEL
from course.classroom.setup.manifest import open_pack
from course.classroom.setup.packing import unpack
from course.classroom.workspace import choose_workspace, fill_workspace


def run_step(name: str, *arguments: str) -> None:
    if name == "models":
        unpack(open_pack(Path(*arguments)))
        return
    folder = choose_workspace(None)
    fill_workspace(folder)
    print(f"\nYour notebooks are in {folder}", flush=True)
    for file in arguments:
        take_in(read_work(Path(file)), folder)
    # Listed among the user's kernels, where VS Code and any other Jupyter look.
    kernelspec.install(user=True, kernel_name=KERNEL, display_name="Open Book")
    print("Open them with `python start.py`, or in VS Code with the kernel named Open Book.\n")


if __name__ == "__main__":
    try:
        run_step(*sys.argv[1:])
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        sys.exit(f"Set-up failed: {error}\nRun the same command to carry on.")
    except KeyboardInterrupt:
        sys.exit(130)
