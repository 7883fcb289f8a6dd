"""Reports from a study: which sections they have, their advice and their provenance."""

from pcacli.analyses import phrases as phrases
