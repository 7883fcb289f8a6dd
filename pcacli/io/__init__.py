"""Input and output: sources of bytes, the cells that each format holds, and files that are written safely."""

from pcacli.io import phrases as phrases
