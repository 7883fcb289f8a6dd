"""From a sheet to a plan. Each rule is one function, whose docstring begins with an example."""

from pcacli.detect import phrases as phrases
