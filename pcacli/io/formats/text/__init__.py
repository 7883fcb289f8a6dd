"""Delimited text: the careful reader, and beside it the fast paths that must give the same cells."""
