"""Many reports at once, one for each file, sheet or group, with an index."""

from pcacli.batch import phrases as phrases
