"""A fitted model, how it is fitted and saved, and the study that joins it to data."""

from pcacli.model import phrases as phrases
