"""What recorded answers cannot show of the functions that PostgreSQL 16 to 18 add."""
