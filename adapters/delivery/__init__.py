"""Sending the outbox: the worker, its queues and throttle, and what a platform must provide."""
