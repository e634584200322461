"""`bytepair bench`: verified round trips beside other compressors."""

import importlib.util
import re

from bytepair._checks import checked_threads
from bytepair._cli.commands.bench.measure import Result, measure, own_codecs, total
from bytepair._cli.commands.bench.peers import peer_codecs
from bytepair._cli.commands.bench.records import measure_records
from bytepair._cli.commands.bench.report import show_results
from bytepair._cli.commands.bench.samples import default_samples, read_sample
from bytepair._cli.display.messages import Refusal, UsageError
from bytepair._cli.files.inputs import input_identities
from bytepair._cli.files.outputs import open_output, refuse_printing_into
from bytepair._cli.table.commands import Bench
from bytepair._format.levels import LEVELS
from bytepair._frames.settings import checked_level
from bytepair._system.resources import usable_cores


def _parse_levels(text: str | None) -> list[int]:
    if text is None:
        return list(LEVELS)
    levels: set[int] = set()
    for part in text.split(","):
        if (match := re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part.strip())) is None:
            raise ValueError(f"--levels takes a list such as 2,7-9, not '{text}'")
        low, high = sorted(checked_level(int(end)) for end in match.groups(match[1]))
        levels.update(range(low, high + 1))
    return sorted(levels)


def run(command: Bench) -> int:
    names, plot = command.files, command.plot
    try:
        levels = _parse_levels(command.levels)
        threads = checked_threads(command.threads or usable_cores())
        peers = peer_codecs("zstd" if command.against is None else command.against, threads)
    except ValueError as error:
        raise UsageError(str(error)) from None
    chooses_codecs = command.levels or command.against or command.no_shapes or threads != 1
    if command.records and (chooses_codecs or not names):
        raise UsageError(
            "--records needs a FILE, and takes no --levels, --against, --no-shapes or -T"
        )
    if plot is not None:
        if importlib.util.find_spec("matplotlib") is None:
            raise Refusal("--plot needs matplotlib: install bytepair with its plot extra")
        from bytepair._cli.commands.bench.plot import draw_plot, plot_format

        picture_format = plot_format(plot)

    refuse_printing_into(names)
    results: list[Result] = []
    for sample in map(read_sample, names) if names else default_samples():
        if command.records:
            results.append(measure_records(sample))
        else:
            codecs = own_codecs(levels, threads, shapes=not command.no_shapes) + peers
            results.append(measure(sample, sample.data, codecs))
    overall = total(results)
    show_results(results, overall, threads, command.as_json)
    if plot is not None:
        with open_output(plot, True, input_identities(names)) as output:
            output.write(draw_plot(overall if len(results) > 1 else results[0], picture_format))
    return 0
