"""The steps of preparation: `step` says what one is, and `order` lists them."""
