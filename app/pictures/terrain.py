"""A grid's cells in SVG, one unit to a cell: shapes for a small grid, one embedded image for a large one."""

import base64
import io
import re

from treadlight.pictures.colours import CREAM, GREY, PALE_BLUE, PALE_PINK, PINK, SAND, SKY_BLUE, SLATE, WHITE
from treadlight.puzzles.grid import Grid

_LARGEST_IN_SHAPES = 64

PIXEL_COLOURS = {".": CREAM, "X": PALE_BLUE, "#": GREY, "R": PALE_PINK}
_SQUARE = '<rect width="1" height="1" fill="{}"/><path d="M1 0V1H0" fill="none" stroke="{}" stroke-width=".06"/>'
_TILES = {
    "ground": _SQUARE.format(CREAM, SAND),
    "ice": _SQUARE.format(PALE_BLUE, WHITE),
    "crossed": _SQUARE.format(SKY_BLUE, WHITE),
    "mountain": f'<path d="M.08 .86L.42 .14L.6 .52L.7 .38L.92 .86Z" fill="{SLATE}"/>',
    "rose": f'<circle cx=".5" cy=".5" r=".3" fill="{PALE_PINK}"/><circle cx=".5" cy=".5" r=".16" fill="{PINK}"/>',
}
PATTERNS = "".join(
    f'<pattern id="treadlight-{name}" width="1" height="1" patternUnits="userSpaceOnUse">{tile}</pattern>'
    for name, tile in _TILES.items()
)
_TILE_OF = {"X": "ice", "x": "crossed", "#": "mountain", "R": "rose"}


def is_small(grid: Grid) -> bool:
    return grid.side <= _LARGEST_IN_SHAPES


def tiled(tile: str, outline: str) -> str:
    return f'<path d="{outline}" fill="url(#treadlight-{tile})"/>'


def terrain(grid: Grid, crossed_cells: list[int]) -> str:
    if not is_small(grid):
        return _as_image(grid)
    cells = bytearray(grid.cells)
    for cell in crossed_cells:
        cells[cell] = ord("x")
    text = cells.decode()
    layers = [tiled("ground", f"M0 0h{grid.width}v{grid.height}H0z")]
    for letter, tile in _TILE_OF.items():
        runs = [(grid.position(run.start()), len(run[0])) for run in re.finditer(f"{letter}+", text)]
        if runs:
            layers.append(tiled(tile, "".join(f"M{x} {y}h{length}v1h-{length}z" for (y, x), length in runs)))
    return "".join(layers)


def _as_image(grid: Grid) -> str:
    from PIL import Image

    palette = list(PIXEL_COLOURS)
    indices = bytes(palette.index(chr(code)) if chr(code) in palette else 0 for code in range(256))
    pixels = grid.cells[grid.cell_at(0, 0) :].translate(indices)
    image = Image.frombuffer("P", (grid.width, grid.height), pixels, "raw", "P", grid.stride, 1)
    image.putpalette(bytes.fromhex("".join(colour[1:] for colour in PIXEL_COLOURS.values())))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<image width="{grid.width}" height="{grid.height}" style="image-rendering:pixelated" href="{source}"/>'
