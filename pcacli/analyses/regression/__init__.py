"""Principal component regression, with ordinary least squares beside it."""
