"""Reads a typed line: splits it into words, and decides which of them make one value."""
