#!/usr/bin/env python3
"""Checks that exported SVG and PDF look in librsvg and Poppler as `render` draws the original.

    exports.py BINARY FILE...

Poppler snaps thin lines to whole pixels and `render` hints text, and neither is any part of the file. So a file must
match twice, by the rule of ../shared/pictures.py: on the whole page, where a line may be darker or lighter, and on its
busiest part, drawn finer and averaged down, where it may not.
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image

AT_LEAST = 0.95
LEVELS, WRONG_SHARE = 24, 0.01
# A smaller page is drawn finer, up to this many pixels.
SMALL_PAGE = 1_000_000
# The viewers take minutes over a page with more pixels than this. It is not drawn, and counts as a miss.
LARGEST_PAGE = 35e6
PART_WIDTH, PART_HEIGHT, FINENESS = 240, 160, 16
# The longest side that librsvg scales a page to.
LONGEST_SIDE = 32767
VIEWERS = ("librsvg", "Poppler")

Picture = NDArray[np.int16]


class Part(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stderr=subprocess.DEVNULL)


class Drawing(NamedTuple):
    """A file and its exports. Each picture is of a part, drawn at a scale and averaged down to one pixel to a unit."""

    binary: str
    source: Path
    scratch: Path

    def read(self, name: str, scale: int) -> Picture:
        return np.asarray(Image.open(self.scratch / name).convert("RGB").reduce(scale)).astype(np.int16)

    def ours(self, part: Part, scale: int) -> Picture:
        flags = ("--background=white", f"--scale={scale}", "--crop={},{},{},{}".format(*part))
        run(self.binary, "render", self.source, "-o", self.scratch / "out.png", *flags)
        return self.read("out.png", scale)

    def librsvg(self, part: Part, scale: int) -> Picture:
        x, y, width, height = (length * scale for length in part)
        page = (f"--zoom={scale}", f"--left={-x}", f"--top={-y}", f"--page-width={width}", f"--page-height={height}")
        run("rsvg-convert", *page, "--background-color=white", "-o", self.scratch / "out.png", self.scratch / "page.svg")
        return self.read("out.png", scale)

    def poppler(self, part: Part, scale: int) -> Picture:
        x, y, width, height = (length * scale for length in part)
        area = ("-r", 72 * scale, "-x", x, "-y", y, "-W", width, "-H", height)
        run("pdftoppm", *area, "-singlefile", self.scratch / "page.pdf", self.scratch / "out")
        return self.read("out.ppm", scale)


def wrong_share(first: Picture, second: Picture, allows_weight: bool) -> float:
    """Of the inked pixels, those more than LEVELS outside the range of the other picture's 3x3 neighbourhood.

    To allow for the weight of lines, that range is widened: a line must be there, but may be up to three times as
    dark, as is one of 0.7 pixels that Poppler moves from between two rows onto one.
    """
    if first.shape != second.shape:
        return 1.0
    height, width = first.shape[:2]
    rows, columns = np.nonzero((np.abs(first - second) > LEVELS).any(-1))
    steps = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    wrong = np.zeros(len(rows), dtype=bool)
    for one, other in ((first, second), (second, first)):
        around = np.stack([other[(rows + y).clip(0, height - 1), (columns + x).clip(0, width - 1)] for y, x in steps])
        own, least, most = one[rows, columns], around.min(0), around.max(0)
        room = LEVELS + 2 * (most - least) * allows_weight
        wrong |= ((own < least - room) | (own > most + room)).any(-1)
    inked = (np.minimum(first, second) < 255 - LEVELS).any(-1)
    return float(wrong.sum() / max(inked.sum(), 1))


def busiest_part(picture: Picture, page: Part) -> Part:
    """The part with the most change from pixel to pixel."""
    width, height = min(PART_WIDTH, page.width), min(PART_HEIGHT, page.height)
    change = np.abs(np.diff(picture[..., 1], axis=1))
    lefts = range(0, page.width - width + 1, PART_WIDTH // 2)
    tops = range(0, page.height - height + 1, PART_HEIGHT // 2)
    parts = (Part(x, y, width, height) for x in lefts for y in tops)
    return max(parts, key=lambda part: int(change[part.y : part.y + height, part.x : part.x + width].sum()))


def wrong_shares(binary: str, source: Path, scratch: Path) -> list[tuple[float, float]]:
    """For each viewer, on the whole page and on its busiest part."""
    for name in ("page.svg", "page.pdf"):
        run(binary, "convert", source, "-o", scratch / name)
    root = ElementTree.parse(scratch / "page.svg").getroot()
    page = Part(0, 0, int(root.attrib["width"]), int(root.attrib["height"]))
    if page.width * page.height > LARGEST_PAGE:
        print(f"{source.name} is too large to compare")
        return []
    drawing = Drawing(binary, source, scratch)
    scale = max(1, min(FINENESS, math.isqrt(SMALL_PAGE // (page.width * page.height))))
    whole = drawing.ours(page, scale)
    part = busiest_part(whole, page)
    fine = drawing.ours(part, FINENESS)
    viewers = ((drawing.librsvg, min(FINENESS, LONGEST_SIDE // max(page))), (drawing.poppler, FINENESS))
    return [
        (wrong_share(whole, viewer(page, scale), True), wrong_share(fine, viewer(part, fineness), False))
        for viewer, fineness in viewers
    ]


def main(binary: str, *files: str) -> int:
    matches = dict.fromkeys(VIEWERS, 0)
    for source in map(Path, files):
        with tempfile.TemporaryDirectory() as scratch:
            shares = wrong_shares(binary, source, Path(scratch))
        for viewer, (whole, part) in zip(VIEWERS, shares, strict=False):
            if max(whole, part) <= WRONG_SHARE:
                matches[viewer] += 1
            else:
                print(f"{source.name} in {viewer}: {whole:.1%} of the page wrong, {part:.1%} of the part", flush=True)
    print(", ".join(f"{count} of {len(files)} match in {viewer}" for viewer, count in matches.items()))
    return 0 if files and min(matches.values()) >= AT_LEAST * len(files) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
