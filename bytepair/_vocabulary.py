"""Trained vocabularies."""


class Vocabulary:
    id: str


def checked_vocabulary(vocabulary: Vocabulary | None) -> Vocabulary | None:
    if vocabulary is not None and not isinstance(vocabulary, Vocabulary):
        raise TypeError(f"vocabulary must be a Vocabulary, not {type(vocabulary).__name__}")
    return vocabulary
