"""Laying a heat map out as marks."""

import numpy as np

from pcacli.locales import printable
from pcacli.report.plots import HeatMap
from pcacli.writers.figures.marks import SMALL, Drawing, Mark, Shape, Words, box, fitted, length
from pcacli.writers.figures.palette import INK, shade


def draw_heat_map(heat: HeatMap, width: float) -> Drawing:
    count = len(heat.columns)
    key_room = 62
    names_room = 190 if count > 12 else 260
    size = SMALL if len(heat.rows) <= 30 else 9.0
    rows = [fitted(name, names_room, size) for name in heat.rows]
    names = max(length(name, size) for name in rows) + 12
    across = min(96.0, (width - names - key_room) / count)
    down = min(30.0, max(12.0, 520 / len(rows)))
    left = names + (width - names - key_room - across * count) / 2

    heading_size = min(size, across)
    columns = [fitted(name, 150, heading_size) for name in heat.columns]
    longest = max(length(name, heading_size) for name in columns)
    angle = 0 if longest < across - 2 else 45 if across > 22 and longest < 110 else 90
    top = 12 + (14 if not angle else longest * np.sin(np.radians(angle)) + 6)

    marks: list[Mark] = []
    for place, name in enumerate(columns):
        at = (left + (place + 0.5) * across, top - (6 if angle else 11))
        marks.append(Words(at, name, "start" if angle else "middle", heading_size, angle=angle))
    for row, values in enumerate(heat.values.tolist()):
        y = top + row * down
        marks.append(Words((left - 6, y + down / 2), rows[row], "end", size))
        for place, value in enumerate(values):
            x, hover = left + place * across, printable(f"{heat.rows[row]}, {heat.columns[place]}: {value:z.3f}")
            marks.append(Shape(box(x, y, x + across - 0.7, y + down - 0.7), shade(value), hover))
            if across >= 3 * size:
                text = f"{value:z.2f}".replace("-", "−")
                marks.append(
                    Words(
                        (x + across / 2, y + down / 2), text, size=size, colour="#ffffff" if abs(value) > 0.8 else INK
                    )
                )

    x, tall = left + across * count + 14, min(200.0, down * len(rows))
    for step, value in enumerate(np.linspace(1, -1, 41).tolist()):
        marks.append(Shape(box(x, top + tall * step / 41, x + 12, top + tall * (step + 1.3) / 41), shade(value)))
    marks += [
        Words((x + 17, top + 4 + (tall - 8) * step / 2), text, "start") for step, text in enumerate(("1", "0", "−1"))
    ]
    return Drawing(width, top + down * len(rows) + 10, marks)
