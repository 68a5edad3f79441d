"""The table's page, as static files."""
