"""What the figures of several features share: their axes, the rows drawn, and their colours and outlines."""

from pcacli.analyses.plotting import phrases as phrases
