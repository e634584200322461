"""Reading gzip, zstd, xz and bzip2 data, from pieces of any size to pieces of a bounded size.

An empty piece means that the input has no more for now. It is passed on after all that can be
decoded so far, so that a growing file can be followed. No other piece that is given out is empty.
"""
