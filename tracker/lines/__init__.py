"""Typed lines. This is the only code that decides which words make one value.

`inputs.words` splits a line and `inputs.scanning` gives each option its value, as they do for a
game file's examples. `arguments` takes the one reading of the other words that fits, and `reading`
makes the `Request`.
"""
