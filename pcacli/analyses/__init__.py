"""The features. Each has its findings, tables, figures, text and phrases together, and is listed in `registry`."""

from pcacli.analyses import phrases as phrases
