"""Installed as sitecustomize under Wine, whose clock is finer than that of Windows.

Dask's cluster waits on Windows until the clock has given one value several times over.
"""

import time

TICKS_A_SECOND = 64
precise_time = time.time
time.time = lambda: int(precise_time() * TICKS_A_SECOND) / TICKS_A_SECOND
