"""This package fits a model, saves it, and joins it to data in a study."""

from pcacli.model import phrases as phrases
