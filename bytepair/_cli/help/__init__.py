"""The help and the manual page, both made from the table."""
