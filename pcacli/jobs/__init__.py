"""Whole jobs, as the commands and the Python API run them."""

from pcacli.jobs import phrases as phrases
