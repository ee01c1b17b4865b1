"""Starts pgwisp for a test run, and gives each test a database of its own."""

from .database import Database
from .server import Server, find_binary
from .wire import Error

__all__ = ["Database", "Error", "Server", "find_binary"]
