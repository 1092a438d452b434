"""Reading and checking what people type or hand in: values, dice, names, options and files."""
