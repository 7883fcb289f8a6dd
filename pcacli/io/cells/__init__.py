"""Cells, their types and the one parser. Every format becomes these, so that each rule is written once."""
