"""These are the steps of preparation. `step` defines what one is, and `preparation.ORDER` lists them."""
