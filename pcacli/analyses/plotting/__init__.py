"""What the figures of several features share: planes, captions, the rows drawn, and their colours."""

from pcacli.analyses.plotting import phrases as phrases
