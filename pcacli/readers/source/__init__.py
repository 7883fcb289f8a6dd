"""Bytes that can be read again."""
