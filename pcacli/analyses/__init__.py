"""One file an analysis: from a study to its numbers and tables.

`sections` has each one's part of a report, `figures` its charts, and `reports` puts those together.
"""

from pcacli.analyses import phrases as phrases

# Those that register tables, in the order of a report. A file is imported only when it is needed.
ANALYSES = (
    "data",
    "variance",
    "components",
    "gaps",
    "suitability",
    "rotation",
    "interpretation",
    "scores",
    "groups",
    "reliability",
    "ranking",
    "panel",
    "clusters",
    "regression",
    "outliers",
    "monitoring",
    "bootstrap",
)
