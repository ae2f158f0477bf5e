"""Click wiring."""
