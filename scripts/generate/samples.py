"""Write the small made-up files in testdata/samples/."""

import json
import random
import struct
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "testdata/samples"

WORDS = (
    "the of and a to in is that it for with as on was by river stone window market letter garden"
    " morning winter bridge candle harbour mountain kitchen journey remembered carried opened"
    " followed waited answered quietly slowly again never almost narrow golden distant little"
    " mañana corazón niño árbol 山水 明月 春风 故人 🙂"
)


def prose(rng: random.Random) -> bytes:
    words = WORDS.split()
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    lines = (" ".join(rng.choices(words, weights, k=rng.randint(4, 14))) for _ in range(900))
    return "".join(f"{line.capitalize()}.\n" for line in lines).encode()


def log(rng: random.Random) -> bytes:
    lines, second = [], 0
    for _ in range(700):
        second += rng.randint(0, 4)
        path = rng.choice(["/", "/login", f"/items/{rng.randint(1, 400)}", "/static/site.css"])
        status = rng.choices([200, 304, 404, 500], [20, 5, 2, 1])[0]
        lines.append(
            f"2024-03-01T09:{second // 60:02}:{second % 60:02}Z 192.0.2.{rng.randint(1, 40)}"
            f" GET {path} {status} {rng.randint(90, 9000)} bytes\n"
        )
    return "".join(lines).encode()


def records(rng: random.Random) -> bytes:
    words = WORDS.split()
    items = [
        {
            "id": n,
            "name": rng.choice(words),
            "price": rng.randint(1, 999),
            "tags": rng.sample(words, 2),
        }
        for n in range(300)
    ]
    return json.dumps(items, indent=2).encode()


def readings(rng: random.Random) -> bytes:
    """Fixed-width numbers that use every byte value, then noise, then zeros."""
    rows = (struct.pack("<IhB", n, rng.randint(-300, 300), rng.randint(0, 3)) for n in range(3000))
    return b"".join(rows) + rng.randbytes(3000) + bytes(5001)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    makers = {
        "prose.txt": prose,
        "server.log": log,
        "items.json": records,
        "readings.bin": readings,
    }
    for name, make in makers.items():
        (FOLDER / name).write_bytes(make(random.Random(name)))
