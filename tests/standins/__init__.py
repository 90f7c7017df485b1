"""Loopback stand-ins for the platforms, and the real process to run against them."""
