"""Giving a figure's axes all the room that their ticks, titles and legend leave.

matplotlib's layout engines measure every tick six times, and a figure that keeps one is drawn twice when it is saved.
This measures each once, and pins the axes' titles so that drawing need not measure again.
"""

from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, offset_copy

BEFORE: dict[str, Any] = {"left": 0.12, "right": 0.98, "bottom": 0.13, "top": 0.96}  # about what will be left
_EDGE = 5.0  # points of blank all round
_LEAST_SHARE = 0.2  # of either side, that the axes keep however small the figure is


def fit(figure: Figure, renderer: RendererBase) -> None:
    panels = figure.axes
    inner = Bbox.union([ax.bbox for ax in panels])
    boxes = [inner]
    for ax in (each for panel in panels for each in (panel, *panel.child_axes)):
        boxes += [_reach(ax, side, renderer) for side in (ax.xaxis, ax.yaxis) if side.get_visible()]
    for ax in panels:
        boxes += [each.get_window_extent(renderer) for each in (ax.get_legend(), ax.title) if each]
    outer = Bbox.union(boxes).padded(_EDGE * figure.dpi / 72)
    low, high = (inner.p0 - outer.p0) / figure.bbox.size, (outer.p1 - inner.p1) / figure.bbox.size
    excess = ((low + high) / (1 - _LEAST_SHARE)).clip(1)
    (left, bottom), (right, top) = low / excess, 1 - high / excess
    figure.subplots_adjust(left, bottom, right, top)


def _reach(ax: Any, side: Any, renderer: RendererBase) -> Bbox:
    """How far the ticks' text and the title of one axis go."""
    first, last = sorted(side.get_view_interval())
    slack = 1e-9 * (last - first)
    is_x, boxes = side is ax.xaxis, [ax.bbox]
    for text in side.get_majorticklabels():
        if first - slack <= text.get_position()[0 if is_x else 1] <= last + slack:
            boxes.append(text.get_window_extent(renderer))
    box, dots = Bbox.union(boxes), ax.figure.dpi / 72
    if side.get_major_formatter().get_offset():  # such as 1e7, which stands past the axis's far end
        height = 1.6 * side.offsetText.get_size() * dots
        box = Bbox([[box.x0, box.y0 - height], box.p1] if is_x else [box.p0, [box.x1, box.y1 + height]])

    edge = side.get_label_position()
    anchor, outward, depth = {
        "left": ((0, 0.5), (-1, 0), ax.bbox.x0 - box.x0),
        "right": ((1, 0.5), (1, 0), box.x1 - ax.bbox.x1),
    }.get(edge, ((0.5, 0), (0, -1), ax.bbox.y0 - box.y0))
    gap = depth / dots + side.labelpad
    side.set_label_coords(*anchor, offset_copy(ax.transAxes, ax.figure, gap * outward[0], gap * outward[1], "points"))
    if not side.get_label_text():
        return box
    title = side.label.get_window_extent(renderer)
    if is_x:
        return Bbox([[box.x0, title.y0], box.p1])
    return Bbox([[min(box.x0, title.x0), box.y0], [max(box.x1, title.x1), box.y1]])
