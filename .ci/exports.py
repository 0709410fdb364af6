#!/usr/bin/env python3
"""Checks that exported SVG and PDF look in librsvg and Poppler as `render` draws the original.

    exports.py BINARY FILE...

The rule is that of ../shared/pictures.py. All but the largest pages are compared enlarged: at one pixel to a unit, that
rule mostly sees our hinting of text and Poppler's widening of hairlines, which are no part of the file.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image

AT_LEAST = 0.95
LEVELS, WRONG_SHARE = 24, 0.01
ZOOMS = (2, 3, 4, 8)
# A page is enlarged as far as this allows, and twice if it is within it.
PIXELS = 4.1e6

Picture = NDArray[np.int16]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)


def read(path: Path, reduction: int = 1) -> Picture:
    return np.asarray(Image.open(path).convert("RGB").reduce(reduction)).astype(np.int16)


def wrong_share(first: Picture, second: Picture) -> float:
    """Of the inked pixels, those more than LEVELS outside the range of the other picture's 3x3 neighbourhood."""
    if first.shape != second.shape:
        return 1.0
    height, width = first.shape[:2]
    rows, columns = np.nonzero((np.abs(first - second) > LEVELS).any(-1))
    wrong = np.zeros(len(rows), dtype=bool)
    for one, other in ((first, second), (second, first)):
        steps = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)]
        around = np.stack([other[(rows + y).clip(0, height - 1), (columns + x).clip(0, width - 1)] for y, x in steps])
        own = one[rows, columns]
        wrong |= ((own < around.min(0) - LEVELS) | (own > around.max(0) + LEVELS)).any(-1)
    inked = (np.minimum(first, second) < 255 - LEVELS).any(-1)
    return float(wrong.sum() / max(inked.sum(), 1))


def wrong_shares(binary: str, source: Path, scratch: Path) -> dict[str, float]:
    svg, pdf, png = (scratch / f"page.{extension}" for extension in ("svg", "pdf", "png"))
    run(binary, "convert", source, "-o", svg)
    run(binary, "convert", source, "-o", pdf)
    page = ElementTree.parse(svg).getroot()
    area = int(page.attrib["width"]) * int(page.attrib["height"])
    zoom = max((zoom for zoom in ZOOMS if area * zoom**2 <= PIXELS), default=2 if area <= PIXELS else 1)
    run(binary, "render", source, "-o", png, "--background", "white", "--scale", str(zoom))
    ours = read(png)
    run("rsvg-convert", "--zoom", str(zoom), "--background-color", "white", "-o", png, svg)
    # Poppler snaps edges to its pixels, so it gets two each way for one of ours, where memory allows.
    fineness = 2 if area * zoom**2 <= 4 * PIXELS else 1
    run("pdftoppm", "-r", str(72 * zoom * fineness), "-thinlinemode", "shape", "-singlefile", pdf, scratch / "page")
    return {"librsvg": wrong_share(ours, read(png)), "Poppler": wrong_share(ours, read(scratch / "page.ppm", fineness))}


def main(binary: str, *files: str) -> int:
    matches = {"librsvg": 0, "Poppler": 0}
    for source in map(Path, files):
        with tempfile.TemporaryDirectory() as scratch:
            for viewer, share in wrong_shares(binary, source, Path(scratch)).items():
                matches[viewer] += share <= WRONG_SHARE
                if share > WRONG_SHARE:
                    print(f"{source.name} in {viewer}: {share:.1%} of inked pixels wrong", flush=True)
    print(", ".join(f"{count} of {len(files)} match in {viewer}" for viewer, count in matches.items()))
    return 0 if min(matches.values()) >= AT_LEAST * len(files) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
