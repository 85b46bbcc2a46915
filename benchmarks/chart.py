#!/usr/bin/env python3
"""Draws docs/speed.svg from the first tables of docs/performance.md: benchmarks/chart.py"""
import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
SECTIONS = ("Messages", "Collectives", "Eight ranks on two cores")
WIDTH, LINE, EVEN_X, DOUBLING = 760, 18, 330, 85


def x_of(speedup: float) -> float:
    return EVEN_X + DOUBLING * math.log2(speedup)


def text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{style}>{words}</text>'


def bar(y: int, case: str, speedup: float) -> list[str]:
    left, right = sorted((EVEN_X, x_of(speedup)))
    colour = "#2a7ab0" if speedup >= 1 else "#c8552d"
    return [text(24, y, case),
            f'<rect x="{left:.0f}" y="{y - 11}" width="{right - left + 1:.0f}" height="13" fill="{colour}"/>',
            text(right + 6, y, f"{speedup:.2f}x")]


def main():
    page, shapes, y = (DOCS / "performance.md").read_text(), [], 2 * LINE
    for title in SECTIONS:
        y += LINE + 6
        shapes.append(text(12, y, title, ' font-weight="bold"'))
        section = page.split(f"## {title}\n")[1].split("\n## ")[0]
        for case, cores, speedup in re.findall(r"^\| `(\S+)` \| (near|far) \|.* ([\d.]+)x \|$", section, re.MULTILINE):
            y += LINE
            shapes += bar(y, f"{case}, {cores}", float(speedup))
    frame = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + LINE}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(12, LINE, "Speed-up over the faster of Open MPI and MPICH", ' font-size="14"')]
    for mark in (1, 2, 4, 8, 16):
        frame += [f'<path d="M{x_of(mark):.0f} {2 * LINE + 8}V{y + 6}" stroke="#ddd"/>',
                  text(x_of(mark), 2 * LINE + 4, f"{mark}x", ' text-anchor="middle" fill="#666"')]
    (DOCS / "speed.svg").write_text("\n".join([*frame, *shapes, "</svg>\n"]))


main()
