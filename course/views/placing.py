"""Choosing the side of each dot on which its name hides the least."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_PLOT, _MARGIN = np.array([560, 390]), 90  # roughly, in pixels: the dots, and the room beside
_LETTER, _DOT = np.array([6.2, 14]), np.array([16, 16])
_SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle left": (-1, 0)}
_SIDES |= {"middle right": (1, 0), "top left": (-1, 1), "top right": (1, 1)}
_SIDES |= {"bottom left": (-1, -1), "bottom right": (1, -1)}
_Box = tuple[np.ndarray, np.ndarray]  # its centre and its size


def clear_sides(
    places: Mapping[Any, np.ndarray],
    names: Mapping[Any, str],
    fixed: Sequence[tuple[np.ndarray, str]],
) -> dict[Any, str]:
    """Plotly's `textposition` for each name. `fixed` is other text, centred where it stands."""
    if not places:
        return {}
    points = np.array(list(places.values()))
    corner, scale = points.min(axis=0), _PLOT / np.maximum(np.ptp(points, axis=0), 1e-9)
    dots = {node: (place - corner) * scale for node, place in places.items()}
    taken = [(dot, _DOT) for dot in dots.values()]
    taken += [((place - corner) * scale, _size(text)) for place, text in fixed]
    page = np.array([(_PLOT / 2, _PLOT + 2 * _MARGIN)])
    sides: dict[Any, str] = {}
    boxes: dict[Any, _Box] = {}
    for node in [*places, *places]:  # twice, so that the first can make way for the last
        boxes.pop(node, None)
        size, others = _size(names[node]), np.array([*taken, *boxes.values()])
        options = {s: (dots[node] + way * (size + _DOT) / 2, size) for s, way in _SIDES.items()}
        hidden = {
            side: round(_shared(box, others) - _shared(box, page)) for side, box in options.items()
        }
        outwards = "top center" if places[node][1] >= 0 else "bottom center"
        sides[node] = min([outwards, *_SIDES], key=hidden.__getitem__)
        boxes[node] = options[sides[node]]
    return sides


def _size(text: str) -> np.ndarray:
    lines = text.split("<br>")
    return _LETTER * [max(map(len, lines)), len(lines)]


def _shared(box: _Box, others: np.ndarray) -> float:
    """The area that a box shares with each of the others, added up."""
    (centre, size), centres, sizes = box, others[:, 0], others[:, 1]
    low = np.maximum(centre - size / 2, centres - sizes / 2)
    high = np.minimum(centre + size / 2, centres + sizes / 2)
    return float(np.maximum(high - low, 0).prod(axis=1).sum())
