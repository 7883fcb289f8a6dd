"""From a sheet to a plan: a pass gathers facts, rules make guesses from them, and one policy decides."""

from pcacli.detect import phrases as phrases
