"""Write valid inputs for each harness to start from: make_seeds.py FOLDER."""

import random
import struct
import sys
from pathlib import Path

from bodies import SERIAL, SHAPED, WIDE, encode_body, encode_frame, encode_shaped
from forge_fields import random_fields, random_rounds
from forge_shaped import binary_body, sorted_runs
from forge_wide import random_body
from logs import STAMP_FORMS, timed_log
from structured import machine_code, random_log, random_table
from support import SAMPLES, TESTDATA, noise, split_stream

import bytepair
from bytepair import _core
from bytepair._format.container import RECORD_SIZE, parse_record
from bytepair._vocabulary.file import parse_vocabulary

DECODERS = {SERIAL: "serial_decode", WIDE: "wide_decode", SHAPED: "shaped_decode"}

# As recipes.h reads them.
TEXT_RECIPES = [
    b"\x80\x3f\0;\x93\x20\x82;\x8e\x3c\5;\xb9\x0a\0;\x84\x11\0",
    b'"\x80\x10\7","\xab\x30\x42",$\x92\x20\1 each,\x9e\3\x09\r',
    b"\x84\x11\1 id=\x8d\x3b\0\x87\x60\0 took \x9a\x0c\2 s, '\x8e\x3d\6'",
    b'{"id": \x81\x20\0, "at": {"x": \xab\x34\3}, "url": "/a/\x89\x28\0"},{',
    b"<a>\x80\2\0</a><b>\xc8\0\0</b>",
]
BINARY_RECIPES = [bytes([sort, 255, 15]) for sort in range(4)]
BINARY_RECIPES += [b"\x27\xff\x42", b"\x27\x80\x42\5\x80\3\2\x80\x0f\6\x20\0"]


def decoder_seed(kind, body, original_size):
    return DECODERS[kind], original_size.to_bytes(3, "little") + body


def seeds(data):
    size = struct.pack("<H", len(data))
    for level in (1, 3):
        yield "classic_decode", size + encode_body(data, level, 1 << 16)
        yield "embedded_decode", encode_body(data[:1500], level, 1 << 16)
        yield "embedded_decode", bytepair.compress(data[:1500], level, chunk_size=500) * 2
        yield "gage_decode", _core.Workspace().gage_encode(data, level, 1 << 16)
    for level in (4, 9):
        kind, body = encode_frame(data, level, 1 << 16) or (None, None)
        if kind == WIDE:
            yield decoder_seed(kind, body, len(data))
    yield "wide_round_trip", b"\x80\0" + data[:4000]
    yield "search_lines", b"\x42\3\x20\5" + data[:4000]
    yield "content_cut", b"\x80\0" + data[:4000]
    for harness in ("classic", "gage", "wide", "vocabulary"):
        yield f"{harness}_round_trip", b"\5\0" + data[:4000]
    body, count = parse_vocabulary(bytepair.Vocabulary.train([data], 260).to_bytes())
    yield "vocabulary_load", struct.pack("<H", count) + body
    yield "record_decode", size + data[:40]
    text = data[:300] + "I'LL  \r\n 1234<a> 红楼梦中人的故事。 é".encode() * 2
    text += "aB's 中AB */\n// e\u0301 <a>\u0338 a \u212a \u0958!".encode() * 2
    for rules in 3, 4, 5, 7, 8, 1 + 9 * 3:
        yield "tokenizer_split", bytes([rules]) + text
        yield "tokenizer_round_trip", bytes([rules, 99, 50]) + text * 2
        tokens = b"\3\2th\3the\2\xe7\xba"
        yield "tokenizer_load", bytes([26, 6, rules]) + tokens + b"\1\3<a>\15" + text
        yield "tokenizer_load", bytes([58, 6, rules]) + tokens + b"\1\3a K\20" + text
        yield "tokenizer_load", bytes([0, 6, rules]) + tokens + b"\0\2\0\1\1\2" + text


def golden_seeds():
    """Nothing writes serial frames, and forged frames go where the encoder does not."""
    folder = TESTDATA / "golden"
    for path in sorted([*folder.glob("wide*.bpe"), *folder.glob("shaped*.bpe")]):
        for piece in split_stream(path.read_bytes())[1:]:
            record = parse_record(piece[:RECORD_SIZE], 0)
            # Larger chunks would take most of the time.
            if record.kind in DECODERS and record.original_size < 3 << 20:
                yield decoder_seed(record.kind, piece[RECORD_SIZE:], record.original_size)


def standalone_seeds():
    files = [path.read_bytes() for path in sorted((TESTDATA / "golden").glob("*.bpe"))]
    for sample in SAMPLES.values():
        files += [bytepair.compress(sample[:20000], 6, chunk_size=16384)]
    for file in files:
        yield "standalone_decode", b"\1" + file


def shaped_seeds():
    """A forged body's parts are stored, so that a change to it reaches what they hold."""
    rng = random.Random(0)
    for column_count, row_count in [(1, 0), (2, 1), (3, 2), (5, 4)] * 8 + [(20, 150)]:
        forged, chunk = random_fields(rng, column_count, row_count)
        yield decoder_seed(SHAPED, forged.finish(), len(chunk))
    for column_count in 1, 3, 9:
        forged, chunk = random_rounds(rng, column_count, [150, 20, 100])
        yield decoder_seed(SHAPED, forged.finish(), len(chunk))
    for number in range(1, 5):
        for size, runs in (90, [(1, 0)]), (4200, [(1, [1, 2, 0]), (1, 7), (1, 2)]):
            layout, data = sorted_runs(machine_code(number, size), runs)
            yield decoder_seed(SHAPED, binary_body(layout, [data], number), size)


def search_seeds():
    for form in STAMP_FORMS:
        yield (
            "search_lines",
            b"\x41\2\x20\7" + timed_log(random.Random(0), 30, [form], lateness=0.5),
        )
    for _, seed in shaped_seeds():
        yield "search_sieve", b"\0\x80\x08\0" + seed
    for flags in 0, 0x30:
        chunk = timed_log(random.Random(0), 300, traces=0)
        _, seed = decoder_seed(SHAPED, encode_shaped(chunk, 4), len(chunk))
        yield "search_sieve", bytes([0, 0x80, 12, flags]) + seed


def respelled_and_rekeyed_seeds():
    rng = random.Random(0)
    ids = [rng.randbytes(8).hex() for _ in range(150)]
    words = sorted("".join(rng.choices("abcde", k=6)) + "\n" for _ in range(700))
    for level in 7, 9:
        yield "wide_round_trip", bytes([level - 4, 0]) + "".join(words).encode()
    for lines in (
        [f"{number:08x} {rng.choice(ids)}\n" for number in range(300)],
        [f"sent {name}\nhas {rng.choice(ids)} come\n" for name in ids],
        [f'<a b="{rng.choice("xy")}">{number}</a>\n' for number in range(300)],
    ):
        yield "shaped_round_trip", b"\xc0\0" + "".join(lines).encode()


def recipe_seeds():
    for level, size in (0, 60), (1, 30), (3, 255), (5, 120):
        for sort, recipes in (0, TEXT_RECIPES), (0x80, BINARY_RECIPES):
            for recipe in recipes:
                yield "shaped_round_trip", bytes([sort + level, size]) + recipe
        for make in random_table, random_log:
            yield "shaped_round_trip", bytes([0xC0 + level, 0]) + make(random.Random(level), 50)


def all_seeds():
    samples = list(SAMPLES.values())
    samples += [bytes(5000), b"ab" * 3000, samples[0][:700] * 9]
    samples += [samples[0][:300] + noise(1500) + samples[0][:300] + noise(700)]
    for sample in samples:
        for size in 200, 2000, 30000:
            yield from seeds(sample[:size])
    yield from golden_seeds()
    yield from standalone_seeds()
    yield from shaped_seeds()
    yield from recipe_seeds()
    yield from respelled_and_rekeyed_seeds()
    yield from search_seeds()
    for lane_count in 1, 2, 8, 9, 17, 32:
        forged, text = random_body(random.Random(lane_count), lane_count, 40 * lane_count + 50)
        yield decoder_seed(WIDE, forged.finish(), len(text))


if __name__ == "__main__":
    for number, (harness, seed) in enumerate(all_seeds()):
        folder = Path(sys.argv[1], harness)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"seed-{number}").write_bytes(seed)
