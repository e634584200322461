"""`bytepair recover`."""

from bytepair._cli.display.messages import Refusal, UsageError, complain
from bytepair._cli.files.inputs import Input, input_identities, is_bytepair_file, load_vocabulary
from bytepair._cli.files.outputs import open_output
from bytepair._cli.table.commands import Recover
from bytepair._frames.recover import Recovery


def run(command: Recover) -> int:
    name, destination = command.name, command.destination
    if "" in (name, destination):
        raise UsageError("a file name is empty")
    vocabulary = load_vocabulary(command.vocabulary)
    inputs = input_identities([name, command.vocabulary])
    if is_bytepair_file(destination):  # as when `recover -f *.bpe` matches two files
        raise Refusal(f"{destination} is a bytepair file, which recover never replaces")
    damaged = False
    with Input(name) as source, open_output(destination, command.force, inputs, source) as output:
        source.refuse_terminal()
        for item in Recovery(source.read_some, vocabulary):
            if isinstance(item, str):
                complain(f"{source.name}: {item}")
                damaged = True
            else:
                output.write(item)
        if damaged and not output.bytes_written:
            raise Refusal(f"{source.name}: no frame could be saved")
    if damaged:
        complain(f"{source.name}: saved {output.bytes_written} bytes in {output.name}")
    return int(damaged)
