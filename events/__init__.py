"""What can be recorded, and where. Private: the public API is the `tracker` package."""
