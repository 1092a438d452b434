"""The `wreck` command. Private: the public API is the `tracker` package."""
