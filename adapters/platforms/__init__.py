"""One thin package for each platform. None imports another."""
