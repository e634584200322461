"""Plain Python versions of the codecs, written to be read beside docs/format.md.

They share no code with the library, so the tests can check each against the other.
"""
