"""A small picture of a front, for notebooks."""

import html
from collections.abc import Mapping
from typing import Any

import numpy as np

LEFT, WIDTH, TOP, HEIGHT = 80, 340, 30, 260


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{html.escape(words)}</text>'


def front_svg(result: Mapping[str, Any]) -> str:
    """A scatter plot for two objectives, and parallel axes for more."""
    values = np.array([point["objectives"] for point in result["front"]], dtype=float)
    names, low, high = result["objective_names"], values.min(axis=0), values.max(axis=0)
    shares = (values - low) / np.where(high > low, high - low, 1)
    heights = TOP + HEIGHT * (1 - shares)
    right, bottom = LEFT + WIDTH, TOP + HEIGHT
    if len(names) == 2:
        parts = [f'<path d="M{LEFT} {TOP}V{bottom}H{right}" fill="none" stroke="gray"/>',
                 _text(LEFT + WIDTH / 2, bottom + 40, names[0]), _text(LEFT, TOP - 14, names[1]),
                 _text(LEFT, bottom + 20, f"{low[0]:.4g}"), _text(right, bottom + 20, f"{high[0]:.4g}"),
                 _text(LEFT - 8, bottom, f"{low[1]:.4g}", "end"), _text(LEFT - 8, TOP + 8, f"{high[1]:.4g}", "end")]
        parts += [f'<circle cx="{LEFT + WIDTH * share:.1f}" cy="{y:.1f}" r="3" fill="#0072b2"/>'
                  for share, y in zip(shares[:, 0], heights[:, 1])]
    else:
        axes = np.linspace(LEFT, right, len(names))
        lines = (" ".join(f"{x:.1f},{y:.1f}" for x, y in zip(axes, row)) for row in heights)
        parts = [f'<polyline points="{line}" fill="none" stroke="#0072b2" opacity=".4"/>' for line in lines]
        for x, name, least, most in zip(axes, names, low, high):
            parts += [f'<path d="M{x:.1f} {TOP}V{bottom}" stroke="gray"/>', _text(x, TOP - 8, f"{most:.4g}"),
                      _text(x, bottom + 20, f"{least:.4g}"), _text(x, bottom + 40, name)]
    return f'<svg viewBox="0 0 480 340" font-family="sans-serif" font-size="13">{"".join(parts)}</svg>'
