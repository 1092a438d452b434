"""Reads CSV, xlsx and ods files.

`delimited` and `workbooks` turn a file into grids of cells, and `rows` turns those into a plan.
"""
