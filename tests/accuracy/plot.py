"""Simulated against measured time, on logarithmic axes, as SVG."""

from math import log10

from rows import Result

SIZE, MARGIN = 520, 60
LEAST, MOST = -0.3, 6.3  # powers of ten of microseconds
COLOURS = {"910B": "#1f6fb4", "950": "#d9731a"}
TICKS = ["1 us", "10 us", "100 us", "1 ms", "10 ms", "100 ms", "1 s"]


def x_of(microseconds: float) -> float:
    return MARGIN + (log10(microseconds) - LEAST) / (MOST - LEAST) * (SIZE - 1.3 * MARGIN)


def y_of(microseconds: float) -> float:
    return SIZE - x_of(microseconds)


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"/>'


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def axes() -> list[str]:
    low, high = 10**LEAST, 10**MOST
    parts = [text(SIZE / 2, SIZE - 14, "measured on silicon"), text(6, 12, "simulated", "start")]
    for power, label in enumerate(TICKS):
        x, y = x_of(10**power), y_of(10**power)
        parts += [line(x, y_of(low), x, y_of(high), "#e4e4e4"), text(x, y_of(low) + 18, label)]
        parts += [
            line(x_of(low), y, x_of(high), y, "#e4e4e4"),
            text(MARGIN - 6, y + 4, label, "end"),
        ]
    return [*parts, line(x_of(low), y_of(low), x_of(high), y_of(high), "#888")]


def scatter_plot(results: list[Result]) -> str:
    legend = [
        text(MARGIN + 24, 50 + 18 * index, f"&#9679; {generation}", "start", colour)
        for index, (generation, colour) in enumerate(COLOURS.items())
    ]
    points = [
        f'<circle cx="{x_of(r.measured):.1f}" cy="{y_of(r.simulated):.1f}" r="3.5" '
        f'fill="{COLOURS[r.generation]}" opacity=".65"/>'
        for r in results
    ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE}" height="{SIZE}" '
        f'font-family="sans-serif" font-size="12"><path d="M0 0h{SIZE}v{SIZE}H0z" fill="#fff"/>'
    )
    return "\n".join([opening, *axes(), *legend, *points, "</svg>\n"])
