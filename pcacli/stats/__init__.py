"""These are the numerical methods. They take and return arrays, and know nothing of files, options or words."""
