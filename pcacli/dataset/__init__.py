"""The indicators of a planned table, as chunks of rows that can be read again."""

from pcacli.dataset import phrases as phrases
