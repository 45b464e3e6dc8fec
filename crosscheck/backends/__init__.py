"""Backend against backend: the properties, and the Hypothesis campaign that checks them."""
