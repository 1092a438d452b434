"""The commands that write: their options, and the events that each records."""
