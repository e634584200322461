"""`bytepair train`: a vocabulary or, with --split, a tokenizer."""

from bytepair._cli.commands.train.tokenizer import train_tokenizer
from bytepair._cli.commands.train.vocabulary import train_vocabulary
from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.commands import Train


def run(command: Train) -> int:
    if command.split is None:
        if command.special:
            raise UsageError("--special needs --split: a vocabulary has no special tokens")
        return train_vocabulary(command)
    if command.export is not None:
        raise UsageError("--export is for a vocabulary: with --split, -o is a tokenizer.json")
    return train_tokenizer(command, command.split)
