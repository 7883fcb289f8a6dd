"""Composite evaluation (综合评价): a ranking of rows, or of a panel's units, and the checks on it."""
