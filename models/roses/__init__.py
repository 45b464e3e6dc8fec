"""Be Wary of Roses' reduced models."""
