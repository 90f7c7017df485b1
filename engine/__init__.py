"""The rules (`core`, `games`) and the service that runs and stores them."""
