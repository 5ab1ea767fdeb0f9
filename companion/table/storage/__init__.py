"""Everything that the table keeps, in one SQLite file."""
