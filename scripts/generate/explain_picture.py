"""Draw what `bytepair explain aaabdaaabac` prints, as docs/explain.svg."""

import io
from html import escape
from pathlib import Path

from rich.console import Console
from rich.segment import Segment
from rich.terminal_theme import MONOKAI

from bytepair._cli.commands.explain import explanation

TEXT = "aaabdaaabac"
PICTURE = Path(__file__).resolve().parents[2] / "docs" / "explain.svg"
COLUMNS = 76
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 21, 20


def draw_line(line: list[Segment], row: int) -> str:
    """Each character is placed, so the columns line up in whatever font the viewer has."""
    spans, column = [], 0
    for text, style, _ in line:
        places = [MARGIN + CELL_WIDTH * (column + n) for n, c in enumerate(text) if c != " "]
        column += len(text)
        look = ' font-weight="bold"' if style and style.bold else ""
        if style and style.color:
            look += f' fill="{style.color.get_truecolor(MONOKAI).hex}"'
        for x, character in zip(places, text.replace(" ", ""), strict=True):
            spans.append(f'<tspan x="{x}"{look}>{escape(character)}</tspan>')
    return f'<text y="{MARGIN + CELL_HEIGHT * row + 15}">{"".join(spans)}</text>\n'


def main() -> None:
    console = Console(file=io.StringIO(), width=COLUMNS, markup=False, highlight=False)
    parts = [f"$ bytepair explain {TEXT}", *explanation(TEXT.encode())]
    lines = [line for part in parts for line in console.render_lines(part, pad=False)]
    width, height = 2 * MARGIN + CELL_WIDTH * COLUMNS, 2 * MARGIN + CELL_HEIGHT * len(lines)
    PICTURE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" fill="{MONOKAI.foreground_color.hex}"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">\n'
        f"<title>bytepair explain {TEXT}</title>\n"
        f'<rect width="100%" height="100%" rx="8" fill="{MONOKAI.background_color.hex}"/>\n'
        + "".join(draw_line(line, row) for row, line in enumerate(lines))
        + "</svg>\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
