"""From the words of a command line to a command of the table."""
