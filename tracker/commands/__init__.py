"""The commands that write: each one's class beside its handler, and the code that runs them."""
