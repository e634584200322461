"""All that differs between systems, as POSIX has it. `windows` gives the same names."""

from bytepair._system.posix.access import *  # noqa: F403
from bytepair._system.posix.files import *  # noqa: F403
from bytepair._system.posix.locks import *  # noqa: F403
from bytepair._system.posix.process import *  # noqa: F403
from bytepair._system.posix.streams import *  # noqa: F403
