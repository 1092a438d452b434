"""Reading CSV, xlsx and ods files. Start at `sheets`."""
