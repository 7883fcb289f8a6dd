"""Where a table is in its sheet: its columns, its header, its rows and its end."""
