"""What follows from the log. Private: the public API is the `tracker` package."""
