"""What every feature uses: the `Analysis` that it fills, table builders, names and wording."""
