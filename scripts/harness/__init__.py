"""What the tests and the measuring scripts share: a protocol client, throwaway servers and SQL scripts."""
