import sys

from bytepair._cli import main

sys.exit(main())
