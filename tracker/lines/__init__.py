"""Typed lines. This is the only code that splits a line, or decides which words make one value.

`words` splits it, `options` gives each option its value, `arguments` takes the one reading of the
other words that fits, and `reading` makes the `Request`.
"""
