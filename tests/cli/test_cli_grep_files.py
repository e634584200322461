"""Which files `bytepair grep` takes, and what it prints for random ones, beside GNU grep."""

import os
import random
import shutil
import subprocess
from functools import partial

import pytest
from logs import random_borders, random_streams, timed_log
from packers import PACKERS
from processes import execute, need_gnu_grep, plant, put, shell, succeeds
from support import BYTEPAIR, ENVIRONMENT, run
from systems import on_posix

from bytepair import compress
from bytepair._cli.commands.grep.globs import glob_matcher

pytestmark = on_posix("links, FIFOs and names with any character")


@pytest.fixture(autouse=True)
def with_gnu_grep():
    need_gnu_grep()


@pytest.mark.parametrize(
    "form",
    [
        *("-r --include='[^a]*' t", "-r --exclude='a*' --include='*.log' t", "-r t// t/a.log"),
        *("-r --include='*.log' --exclude='a*'", "-r --exclude-from=rules t", "-r --exclude-dir=."),
        *("--include='t/a*' t/a.log t/b.txt", "--exclude='old/*' t/a.log ./t/old/c.log"),
        *("--exclude='*.log' missing.log t/b.txt", "--exclude-dir=t t t/a.log", "--include=x t"),
        *("-r --exclude-dir=t/old t/old t", "-r --exclude-dir=old/ t"),
        *("-d skip t t/a.log", "-r -d read t", "-d rec t", "--dir=skip -r t/old", "-r t/link"),
        *("-R -D skip t", "-R --devices=skip --exclude=nowhere t", "-RsD skip t", "-R -d skip t"),
        *("-D skip t/queue t/a.log /dev/null", "-r -D read --include=queue t", "-R --include=q* t"),
        *("-r --exclude-from=- t <rules", "-r --exclude-dir=old t/old/"),
    ],
)
def test_it_takes_the_files_that_grep_takes(form):
    plant(dict.fromkeys(["t/a.log", "t/b.txt", "t/old/c.log", "t/.d", "u/e", "-"], b"x\n"))
    put("rules", b"a.* \r\n\n[c]*")
    for target, name in ("../u", "link"), ("a.log", "file"), ("no", "nowhere"), ("..", "old/up"):
        os.symlink(target, f"t/{name}")
    os.mkfifo("t/queue")
    writer = "echo x >t/queue & " * ("--include=q" in form)
    theirs, ours = (shell(f"{writer}{name} -c x {form}") for name in ("grep", "bytepair grep"))
    assert sorted(ours.stdout.split()) == sorted(theirs.stdout.split())
    assert ours.returncode == theirs.returncode
    assert ours.stderr.count(b"\n") == theirs.stderr.count(b"\n")


def test_a_glob_also_sees_a_name_without_its_compressors_suffixes():
    logs = ["a.log", "a.log.XZ", "a.log.bpe", "a.log.bz2", "a.log.gz", "a.log.gz.bpe", "a.log.zst"]
    plant(dict.fromkeys([*logs, "a.log.1.gz", "b.gz"], compress(b"x\n")))
    taken = partial(run, "grep", "-rl", "x")
    assert succeeds(taken("--include=*.log")).decode().split() == logs
    assert succeeds(taken("--exclude=*.log")).split() == [b"a.log.1.gz", b"b.gz"]
    assert succeeds(taken("--include=*.log.gz")).split() == [b"a.log.gz", b"a.log.gz.bpe"]


def test_random_globs_match_as_in_grep():
    rng = random.Random(1)
    names = {"".join(rng.choices("abB1-]![^\\* .é", k=rng.randint(1, 3))) for _ in range(300)}
    plant(dict.fromkeys((f"t/{name}" for name in names - {".", ".."}), b"x\n"))
    members = [*"ab1-!^[.", "\\]", "a-c", "c-a", "A-b", "[.a.]", "[=b=]", "[.-.]-1"]
    members += [f"[:{name}:]" for name in ("alpha", "upper", "digit", "punct", "space", "graph")]

    def token():
        inside = rng.choice(["", "", "]"]) + "".join(rng.choices(members, k=rng.randint(1, 2)))
        return rng.choice([*"**ab.]", "\\*", "\\a", f"[{inside}]", f"[!{inside}]", f"[^{inside}]"])

    globs = ["".join(token() for _ in range(rng.randint(1, 3))) for _ in range(200)]
    for glob in "[", "[a", "a\\", "[]", "[!]", "?", "*?b", "[[:nonsense:]]", "*a*b*", *globs:
        theirs = execute("grep", "-rl", f"--include={glob}", "x", "t", LC_ALL="C.UTF-8").stdout
        found = {path.removeprefix("t/") for path in theirs.decode().splitlines()}
        differing = found ^ set(filter(glob_matcher(glob), os.listdir("t")))
        # glibc also tries a name's bytes, so that two wildcards can match one é.
        assert not {name for name in differing if name.isascii() or name not in found}, glob


def test_a_glob_with_many_stars_does_not_take_for_ever():
    assert not glob_matcher("*[aa]" * 50 + "b")("a" * 250)


WORDS = [b"error", b"Error", b"ok", b"a.b", b"42", b"", b" ", "é".encode(), "É".encode(), b"\r"]
PATTERNS = ["error", "rro", "o", "^ok", "2$", "a.b", "é", "[0-9]", "", "^$", "^.$", "absent"]
PATTERNS += ["error", "rro", "Error 42", "ok.err", "k error$"]  # these have needles
OPTIONS = [
    *("-i", "-v", "-w", "-x", "-n", "-b", "-o", "-c", "-l", "-L", "-q", "-s", "-h", "-H", "-Z"),
    *("-z", "-a", "-I", "-F", "-m1", "-m3", "--color=always", "--line-num", "--label=in"),
    *("--group-separator=~", "--no-group-separator", "-eok"),
]
CONTEXTS = [[], [], ["-A1"], ["-B2"], ["-C0"], ["-1"], ["--after=2", "-B0"]]


def random_text(rng):
    """Odd bytes come only in small files. In large ones, grep's output depends on its reads."""
    count = rng.choice([0, 1, 5, 40, 40, 30_000])
    words = WORDS + rng.choice([[], [], [b"\0"], [b"\xff"]]) * (count < 100)
    lines = (b" ".join(rng.choices(words, k=rng.randrange(4))) for _ in range(count))
    return b"\n".join(lines) + rng.choice([b"", b"\n", b"\n"])


def sparse_log(rng):
    """The words are in so few lines that most are thinned, and most frames sieved."""
    lines = timed_log(rng, 5000).splitlines(keepends=True)
    for _ in range(8):
        lines.insert(rng.randrange(len(lines)), b" ".join(rng.choices(WORDS, k=4)) + b"\n")
    return b"".join(lines)


def random_packing(rng, data):
    def in_chunks(data):
        chunk_size = rng.choice([1, 7, 64] if len(data) < 2000 else [999, 50_000])
        return compress(data, rng.choice([1, 4, 7]), chunk_size=chunk_size)

    for _ in range(rng.choice([1, 1, 2])):
        pack, cut = rng.choice([in_chunks] * 4 + [*PACKERS.values()]), rng.randint(0, len(data))
        data = pack(data[:cut]) + pack(data[cut:])
    return data


@pytest.mark.parametrize("seed", range(int(os.environ.get("BYTEPAIR_GREP_SEEDS", 6))))
def test_random_searches_give_greps_output_and_status(seed):
    """Each seed is 12 searches. Set BYTEPAIR_GREP_SEEDS to try more."""
    rng = random.Random(seed)
    for number in range(4):
        data = random_text(rng)
        plant({f"plain/{number}": data, f"packed/{number}": random_packing(rng, data)})
    data = sparse_log(rng)
    plant({"plain/4": data, "packed/4": random_streams(rng, data, random_borders(rng, data, 20))})
    for _ in range(12):
        words = [*rng.sample(OPTIONS, rng.randrange(4)), *rng.choice(CONTEXTS)]
        names = rng.sample([*"01230123444-", "missing"], rng.randint(1, 4))
        words += ["-e", rng.choice(PATTERNS), *names]
        variables = ENVIRONMENT | {"LC_ALL": rng.choice(["C", "C.UTF-8"])}
        outcomes = []
        for folder, program in ("plain", [shutil.which("grep")]), ("packed", [BYTEPAIR, "grep"]):
            with open(f"{folder}/0", "rb") as stdin:
                options = {"stdin": stdin, "cwd": folder, "env": variables, "capture_output": True}
                result = subprocess.run([*program, *words], check=False, **options)
            messages = [line.partition(b": ")[2] for line in result.stderr.splitlines()]
            outcomes.append((result.returncode, result.stdout, messages))
        assert outcomes[0] == outcomes[1], (words, variables["LC_ALL"])
