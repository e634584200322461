"""`bytepair recover`."""

from bytepair._cli.inputs import Input, identities, load_vocabulary
from bytepair._cli.messages import Refusal, complain
from bytepair._cli.outputs import open_output
from bytepair._recover import Recovery


def recover_file(name: str, destination: str, vocabulary_path: str | None, force: bool) -> int:
    vocabulary = load_vocabulary(vocabulary_path)
    inputs = identities([name, vocabulary_path])
    damaged = False
    with Input(name) as source, open_output(destination, force, inputs, source) as output:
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
