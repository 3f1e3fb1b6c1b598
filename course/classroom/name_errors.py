"""An IPython extension that explains a cell which is run before the cells that it needs."""

import json
import os
import traceback
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from course._settings import workspace

_CATCH_UP = (
    "const run = name => window.jupyterapp.commands.execute(name);"
    "run('notebook:run-all-above'); run('notebook:run-cell')"
)


def load_ipython_extension(shell: Any) -> None:
    shell.set_custom_exc((NameError,), _explain)


def is_defined_above(name: str, cells: list[dict], cell_id: str | None) -> bool:
    """Whether a code cell before this one gives the name a value."""
    # Imported here, since every kernel loads this file as it starts.
    from course.classroom.grading.statements import statements

    above = takewhile(lambda cell: cell_id is None or cell.get("id") != cell_id, cells)
    code = ["".join(cell["source"]) for cell in above if cell["cell_type"] == "code"]
    return any(name in statement.names for statement in statements(code))


def _explain(shell: Any, kind: type, error: NameError, trace: Any, tb_offset: Any = None) -> Any:
    cells, cell_id = [], shell.parent_header.get("metadata", {}).get("cellId")
    with suppress(OSError, ValueError, KeyError):
        notebook = Path(workspace(), os.environ["JPY_SESSION_NAME"])
        cells = json.loads(notebook.read_bytes())["cells"]
    *_, (frame, _line) = traceback.walk_tb(trace)
    is_ours = frame.f_globals is shell.user_global_ns
    if not (is_ours and error.name and is_defined_above(error.name, cells, cell_id)):
        return shell.showtraceback((kind, error, trace), tb_offset=tb_offset)

    from IPython.display import display

    from course.views.cards import ORANGE, Card, box, prose

    said = (
        f"This cell needs `{error.name}`, which a cell above it makes. That cell has not run since "
        "Python started, or it stopped with an error. Your work is safe."
    )
    button = f'<button onclick="{_CATCH_UP}">Run the cells above, and then this one</button>'
    display(Card(box(f"{prose(said)}<br>{button}", ORANGE), said))
    return None
