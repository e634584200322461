"""Write bytepair/_native/classic/squeeze_tables.c, the shuffle controls of the vector kernels."""

from pathlib import Path

TARGET = Path(__file__).resolve().parents[2] / "bytepair/_native/classic/squeeze_tables.c"


def table(declaration: str, first_source: int, first_column: int) -> str:
    rows = []
    for dropped in range(256):
        if dropped & dropped >> 1 == 0:
            sources = ", ".join(str(first_source + i) for i in range(8) if not dropped >> i & 1)
            rows.append(f"    [0x{dropped:02X}] = {{[{first_column}] = {sources}}},\n")
    return f"_Alignas(64) const uint8_t {declaration} = {{\n{''.join(rows)}}};\n"


if __name__ == "__main__":
    TARGET.write_text(
        "/* Written by scripts/generate/squeeze_tables.py. Dropped bytes are never adjacent. */\n"
        '#include "kernel_shuffles.h"\n\n'
        f"{table('squeeze_low[256][16]', 0, 0)}\n{table('squeeze_high[256][32]', 8, 8)}"
    )
