"""The interface of `posix`, on Windows. Its contracts are stated there."""

from bytepair._system.windows.files import *  # noqa: F403
from bytepair._system.windows.locks import *  # noqa: F403
from bytepair._system.windows.process import *  # noqa: F403
from bytepair._system.windows.streams import *  # noqa: F403
