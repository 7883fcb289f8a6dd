"""Reports from a study: which sections they have, their advice and their provenance."""

from pcacli.report import phrases as phrases
