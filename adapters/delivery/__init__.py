"""Sending the outbox: the worker, its throttle, and what a platform must provide."""
