"""Cells, their types and their parser. Every format is read into these, so that each rule is written once."""
