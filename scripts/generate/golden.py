"""Add to testdata/golden/ whichever of the files below it lacks, and list them in its manifest.

Released files stay for good, so no file and no entry is ever replaced. Writers change, so a listed
file that is lost is not made again either. To cover something new, add a new name. An entry
describes what went into a file, and never what a decoder made of it.
"""

import io
import json
import random
import sys
from collections.abc import Iterator
from hashlib import sha256
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from bytepair import Vocabulary, compress
from bytepair._format.container import SKIPPABLE, STORED
from bytepair._frames.gage1994 import compress_1994
from bytepair._reference.classic import pack_block
from bytepair._reference.vocabulary import encode, load, spell_tokens

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/helpers"))

from bodies import CLASSIC, SERIAL, SHAPED, WIDE, encode_shaped, encode_wide
from forge_bits import FAR, UNLISTED, BitWriter, by_byte, forge_vocabulary, table
from forge_fields import random_fields
from forge_serial import SerialBody
from forge_shaped import binary_body, order0_bits, order0_part, sorted_runs
from forge_wide import ALPHABET, WideBody, random_body
from logs import STAMP_FORMS, cut_at, summarised, timed_log
from structured import array, machine_code, mixed_content, random_table
from support import LOG, PROSE, SAMPLES, TESTDATA, forge_stream

FOLDER = TESTDATA / "golden"
MANIFEST = FOLDER / "manifest.json"

LINES = LOG.splitlines(keepends=True)
LETTERS = b"abcdefghijklmnopqrst"
NOISE = random.Random(0).randbytes(300)
TEXTS_TO_ENCODE = ["", "a" * 131, "mañana 山水", LINES[-1].decode()]

Frame = tuple[int, bytes, int, int]  # kind, body, original size, check


class Golden(NamedTuple):
    name: str
    content: bytes
    original: bytes  # for a vocabulary, its tokens joined
    vocabulary: str | None = None


def frame(kind: int, body: bytes, chunk: bytes) -> Frame:
    return kind, body, len(chunk), crc32(chunk)


def skippable(body: bytes) -> Frame:
    return SKIPPABLE, body, 0, crc32(body)


def written(name: str, original: bytes, level: int = 2, chunk_size: int | None = None) -> Golden:
    return Golden(name, compress(original, level, chunk_size=chunk_size), original)


def forged(name: str, kind: int, body: bytes, chunk: bytes) -> Golden:
    return Golden(name, forge_stream([frame(kind, body, chunk)]), chunk)


def containers() -> Iterator[Golden]:
    yield written("empty.bpe", b"")
    yield written("stored.bpe", NOISE)
    yield written("chunk-limit-1.bpe", b"abc", chunk_size=1)

    one, two = frame(STORED, b"one", b"one"), frame(STORED, b"two", b"two")
    yield Golden("skippable-only.bpe", forge_stream([skippable(b"note")]), b"")
    frames = [skippable(b"before"), one, skippable(b""), two, skippable(b"after")]
    yield Golden("skippable.bpe", forge_stream(frames), b"onetwo")

    # Entries are 16 KiB apart, so no smaller file has three.
    yield written("index-of-3-entries.bpe", random.Random(1).randbytes(33_100), chunk_size=4096)

    first, second = compress(PROSE[:900]), compress(LOG[:1500], 6)
    original = PROSE[:900] + LOG[:1500]
    yield Golden("concatenated.bpe", first + compress(b"") + second, original)
    padded = first + bytes(-len(first) % 512) + second + bytes(-len(second) % 512 + 512)
    yield Golden("padded.bpe", padded, original)


def summaries() -> Iterator[Golden]:
    """Many forms of timestamp, with borders at a line's end, in a timestamp and in a trace."""
    log = b"title\n" + timed_log(random.Random(3), 400, STAMP_FORMS[:8], lateness=0.1, traces=0)
    log += b"\tat call\n" * 3 + timed_log(random.Random(4), 200, traces=0) + b"no newline"
    borders = log.index(b"\n", 8000) + 1, log.index(b"2026", 16000) + 6, log.index(b"\tat") + 9
    yield Golden("summaries.bpe", summarised(cut_at(log, borders)), log)


def defaults_of_1_2() -> Iterator[Golden]:
    """Whole files, with the cuts, summaries and codings that nothing but a level chose."""
    rng = random.Random(12)
    sections = timed_log(rng, 6000), random_table(rng, 3000), PROSE, machine_code(2, 40_000)
    for level in 4, 7, 9:
        yield written(f"1.2-sections-level-{level}.bpe", b"".join(sections), level)
    ids = [rng.randbytes(16).hex().encode() for _ in range(600)]
    yield written("1.2-ids.bpe", b"\n".join(ids), 7)
    spans = (b"%b,%d\n" % (ids[n // 3], n * n % 977) for n in range(1800))
    yield written("1.2-table-of-ids.bpe", b"".join(spans), 4)
    yield written("1.2-sorted-words.bpe", b"\n".join(sorted(set(PROSE.split()))), 9)


def classic_frames() -> Iterator[Golden]:
    yield written("classic-level-1.bpe", PROSE[:4000], 1)
    yield written("classic-level-2.bpe", SAMPLES["readings.bin"][:3000], 2)
    yield written("classic-level-3.bpe", LOG[:6000], 3, chunk_size=2048)

    # Rule n has depth n + 1. Those past depth 32 are never used.
    chain = {0: (97, 98), **{n: (n - 1, 99) for n in range(1, 40)}}
    body = pack_block(chain, bytes([31] * 9))
    yield forged("classic-depth-32.bpe", CLASSIC, body, (b"ab" + b"c" * 31) * 9)

    # In rule `a`, both `a` and `b` are still plain bytes. In rule `b`, only `b` is.
    body = pack_block({97: (97, 98), 98: (97, 98)}, b"ab" * 9)
    yield forged("classic-own-symbol.bpe", CLASSIC, body, (b"ab" + b"abb") * 9)

    body = bytes.fromhex("140000 03000080 00 01 7879 00") + b"\x08" * 20
    yield forged("classic-zero-members.bpe", CLASSIC, body, b"xy" * 20)

    # Rule n has 2 ** (n + 1) bytes, which for the unused rules is more than 64 bits can count.
    doubling = {0: (120, 121), **{n: (n - 1, n - 1) for n in range(1, 70)}}
    body = pack_block(doubling, bytes([15, 122, 4, 5, 15]))
    chunk = b"xy" * 2**15 + b"z" + b"xy" * (16 + 32 + 2**15)
    yield forged("classic-long-rules.bpe", CLASSIC, body, chunk)

    body = pack_block({0: (120, 121)}, bytes(40)) + pack_block({}, b"\0plain")
    yield forged("classic-plain-block.bpe", CLASSIC, body, b"xy" * 40 + b"\0plain")


def forged_serial(name: str, body: SerialBody, token_count: int, output: bytes) -> Golden:
    """Five more tokens double the output five times, since a body must be the smaller."""
    return forged(name, SERIAL, body.double(token_count, times=5).finish(), output * 32)


def serial_frames() -> Iterator[Golden]:
    """These are named wide-*.bpe. Release 1.0 wrote wide-level-*.bpe, which nothing can now."""
    # Unless they say otherwise, these have one group, one context, array runs and incomplete codes.
    body = SerialBody(23 + 5).spell(LETTERS).copy(1, gap=19).copy(3, gap=2).copy(1, gap=0)
    yield forged_serial("wide-copy.bpe", body, 23, LETTERS + b"a" + b"qrs" + b"qrs")

    body = SerialBody(26 + 5).spell(LETTERS).copy(1, FAR).copy(2, gap=8).copy(1, FAR)
    body.copy(1, gap=7).copy(1, FAR).copy(3, FAR)
    yield forged_serial("wide-far-gap.bpe", body, 26, LETTERS + b"t" + b"lm" + b"n" + b"ppopq")

    body = SerialBody(24 + 5).spell(LETTERS).define(2, 0).ref(0, 256, 257).define(1, 23)
    body.define(3, 23).define(4, 23).ref(23, 2, 3).ref(23, 1, 3).ref(23, 0, 3)
    yield forged_serial("wide-define.bpe", body, 24, LETTERS + b"st" + b"rstst" + b"stst" + b"st")

    body = SerialBody(303 + 5).spell(NOISE).define(270, 1).copy(13, gap=200).copy(1, gap=9).ref(1)
    output = NOISE + NOISE[87:100] + NOISE[291:292] + NOISE[30:]
    yield forged_serial("wide-raw-bits.bpe", body, 303, output)

    body = SerialBody(20 + 5, byte_classes=by_byte(UNLISTED, {LETTERS: 0}))
    body.spell(reversed(range(20)), list_size=20)
    yield forged_serial("wide-unlisted-bytes.bpe", body, 20, LETTERS[::-1])

    body = SerialBody(20 + 5, runs=False).spell(LETTERS)
    yield forged_serial("wide-no-array-runs.bpe", body, 20, LETTERS)

    body = SerialBody(3 + 5, codes=[table(132, 0, {108: 1, **dict.fromkeys(range(8), 10)})])
    yield forged_serial("wide-1-and-10-bit-words.bpe", body.spell(b"abc"), 3, b"abc")

    # Byte n is in group n % 16 and in context n // 16, and no two contexts have the same code.
    groups, contexts = [n % 16 for n in range(256)], [n // 16 for n in range(256)]
    codes = [table(108 + 24 * 16, 10, dict.fromkeys(range(30, 30 + n), 9)) for n in range(16)]
    body = SerialBody(301 + 5, groups=groups, contexts=contexts, codes=codes)
    for byte in NOISE:
        body.ref(24 * groups[byte], byte // 16, 16).context(contexts[byte])
    body.define(5, 23).ref(24 * groups[NOISE[-5]] + 23)
    yield forged_serial("wide-16-groups-16-contexts.bpe", body, 301, NOISE + NOISE[-5:])


def written_wide(name: str, original: bytes, level: int) -> Golden:
    return forged(name, WIDE, encode_wide(original, level), original)


def forged_wide(name: str, body: WideBody, text: bytes) -> Golden:
    """Five more tokens double the text five times, since a body must be the smaller."""
    return forged(name, WIDE, body.double(5).finish(), text * 32)


def wide_frames() -> Iterator[Golden]:
    """These are named wide5-*.bpe, for their kind."""
    yield written_wide("wide5-level-4.bpe", PROSE[:8000], 4)
    yield written_wide("wide5-level-6.bpe", SAMPLES["readings.bin"][:12_000], 6)
    yield written_wide("wide5-level-7.bpe", SAMPLES["items.json"], 7)
    yield written_wide("wide5-level-9.bpe", LOG, 9)
    noise = random.Random(2).randbytes(2000)
    yield written_wide("wide5-noise.bpe", PROSE[:1500] + noise + PROSE[:2500], 5)

    body = WideBody().spell(LETTERS).copy(1, gap=19).copy(3, gap=2).copy(1, gap=0)
    yield forged_wide("wide5-copy.bpe", body, LETTERS + b"a" + b"qrs" + b"qrs")

    body = WideBody().spell(LETTERS).copy(1, FAR).copy(2, gap=15).copy(1, gap=7).copy(3, FAR)
    yield forged_wide("wide5-far-gap.bpe", body, LETTERS + b"l" + b"ef" + b"o" + b"fgh")

    # The second rule ends in the second batch, so it joins list 0 a batch after the first.
    body = WideBody().spell(NOISE[:32])
    first, second = body.rule(2, rule_class=0), body.spell(b"abc").rule(4, rule_class=0)
    body.ref(first).end_batch().ref(second, first)
    text = NOISE[:32] + b"abc" + NOISE[30:32] + b"." * 28 + NOISE[31:32] + b"abc" + NOISE[30:32]
    yield forged_wide("wide5-rules.bpe", body, text)

    stretches = [(0, NOISE[:256]), (7, NOISE), (0, NOISE[1:]), (633, NOISE[44:])]
    text = LETTERS * 32
    chunk = NOISE[:256] + text[:7] + NOISE + NOISE[1:] + text[7:] + NOISE[44:]
    body = WideBody().spell(LETTERS).double(5)
    yield forged("wide5-stretches.bpe", WIDE, body.finish(stretches), chunk)

    # Most of its lanes are empty, and no field of its header is as short as it could be.
    body = WideBody(32, codes=[[10] * ALPHABET], side_codes=[[8] * 54] * 4, runs=False)
    roomy = body.spell(LETTERS).double(6).finish(size_width=31, width=31)
    yield forged("wide5-roomy-header.bpe", WIDE, roomy, LETTERS * 64)

    body = WideBody().spell(NOISE[:32]).double(16).end_batch().spell(NOISE[:288])
    body.ref(*[body.rule(count) for count in (2, 63, 64, 288)]).copy(3, gap=353)
    ending = NOISE[286:288] + NOISE[225:288] + NOISE[224:288] + NOISE[:288] + NOISE[:3]
    text = NOISE[:32] * 2**16 + b"." * 16 + NOISE[:288] + ending
    yield forged("wide5-past-2-mib.bpe", WIDE, body.finish(), text)

    body = WideBody(side_codes=[[6] * 54, *[table(54, 7, {0: 1})] * 3])
    body.spell(NOISE[:32]).double(12).end_batch().spell(NOISE[:32])
    body.ref(body.rule(2, 0, times=32_511), body.rule(3, 0)).spell(b"\xff")
    text = NOISE[:32] * 2**12 + b"." * 20 + NOISE[:32] + NOISE[30:32] + NOISE[29:32] + b"\xff"
    yield forged("wide5-full-list.bpe", WIDE, body.finish(), text)

    for lane_count in 3, 13, 32:
        body, text = random_body(random.Random(lane_count), lane_count, 70 * lane_count + 99)
        yield forged_wide(f"wide5-{lane_count}-lanes.bpe", body, text)


def written_shaped(name: str, original: bytes, level: int) -> Golden:
    return forged(name, SHAPED, encode_shaped(original, level), original)


def shaped_frames() -> Iterator[Golden]:
    yield written_shaped("shaped-log.bpe", LOG, 9)
    yield written_shaped("shaped-json.bpe", SAMPLES["items.json"], 7)
    yield written_shaped("shaped-table.bpe", random_table(random.Random(0), 500), 5)
    for number, name in enumerate(["x86", "x86-64", "arm64", "thumb"], 1):
        yield written_shaped(f"shaped-{name}.bpe", machine_code(number, 9001), 6)
    yield written_shaped("shaped-planes.bpe", array("<HIB", 12_000), 8)

    # Random pictures, steps, bases and links, with 64-bit values. Every part is stored.
    for column_count, row_count in (3, 40), (40, 120), (255, 12):
        rng = random.Random(column_count)
        body, chunk = random_fields(rng, column_count, row_count, longest_tail=8)
        yield forged(f"shaped-{column_count}-streams.bpe", SHAPED, body.finish(), chunk)

    # Bins are out of order, one comes twice, and a part ends in the middle of a run.
    chunk = mixed_content(7 * 2048 + 99).translate(bytes(byte % 7 for byte in range(256)))
    runs = [(1, 7), (1, [0, 1, 2] * 80), (2, 0), (1, 7), (1, 3), (1, [2]), (1, [1, 2])]
    layout, data = sorted_runs(chunk, runs)
    parts = [
        (len(part), order0_part(order0_bits(part, roots, log).finish()))
        for part, roots, log in [(data[:3000], [9] * 7, 5), (data[3000:], roots_for(data), 12)]
    ]
    yield forged("shaped-bins.bpe", SHAPED, binary_body(layout, parts), chunk)


def roots_for(data: bytes) -> list[int]:
    return [isqrt(data.count(value)) for value in range(256)]


def vocabulary_itself(name: str, content: bytes) -> Golden:
    return Golden(name, content, b"".join(spell_tokens(load(content).merges)))


def vocabularies() -> Iterator[Golden]:
    yield vocabulary_itself("logs.bpv", Vocabulary.train(LINES[:500], 700).to_bytes())
    # Training may change, so what follows must use the file that was kept.
    logs = Vocabulary.load(FOLDER / "logs.bpv")
    for name, record in {"coded": LINES[-1], "plain": NOISE[:20], "empty": b""}.items():
        yield Golden(f"logs-{name}.record", logs.compress(record), record, "logs.bpv")
    for name, original in {
        "vocabulary-empty.bpe": b"",
        "vocabulary-frame.bpe": b"".join(LINES[-10:]),
        "vocabulary-wide-stored.bpe": LOG[-1000:] + NOISE[:250] * 4 + NOISE,
    }.items():
        packed = compress(original, 9, chunk_size=1000, vocabulary=logs)
        yield Golden(name, packed, original, "logs.bpv")

    # Token 262 has 128 bytes and a list to itself. The list of the others has a word of 12 bits.
    merges = [(97, 97), *((token, token) for token in range(256, 262))]
    runs = forge_vocabulary(merges, classes={262: 1}, code={0: 12, 1: 1})
    yield vocabulary_itself("runs.bpv", runs)
    bits = BitWriter()
    for token in 97, 97, 261, 5:  # not the tokens that encoding gives
        bits.raw("100000000000").index(token, 262)
    record, original = bits.raw("00").finish(), b"a" * 66 + b"\5" + b"a" * 256
    yield Golden("runs-other-tokens.record", record, original, "runs.bpv")
    yield Golden("runs-plain-empty.record", b"\xff", b"", "runs.bpv")


def gage_files() -> Iterator[Golden]:
    packed = io.BytesIO()
    compress_1994(io.BytesIO(PROSE[:4000]).read, packed.write, level=2, threads=1)
    yield Golden("prose.1994", packed.getvalue(), PROSE[:4000])


def entry_for(golden: Golden) -> dict[str, Any]:
    entry = {"size": len(golden.original), "sha256": sha256(golden.original).hexdigest()}
    if golden.vocabulary:
        return {**entry, "vocabulary": golden.vocabulary}
    if golden.name.endswith(".bpv"):
        vocabulary = load(golden.content)
        ids = {text: encode(text.encode(), vocabulary.merges) for text in TEXTS_TO_ENCODE}
        return {**entry, "id": vocabulary.id.hex(), "token_ids": ids}
    return entry


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    manifest = json.loads(MANIFEST.read_bytes()) if MANIFEST.exists() else {}
    if lost := [name for name in manifest if not (FOLDER / name).exists()]:
        sys.exit(f"restore these from git: {', '.join(lost)}")
    frames = classic_frames, serial_frames, wide_frames, shaped_frames
    for family in containers, summaries, defaults_of_1_2, *frames, vocabularies, gage_files:
        for golden in family():
            if not (FOLDER / golden.name).exists():
                manifest[golden.name] = entry_for(golden)
                MANIFEST.write_text(json.dumps(manifest, indent=2) + "\n", encoding="ascii")
                (FOLDER / golden.name).write_bytes(golden.content)
                print(f"added {golden.name}")


if __name__ == "__main__":
    main()
