"""The model that `build_model` gives, for modellers to extend."""
