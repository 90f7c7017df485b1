"""The async service: matches, their clocks and their store. Every change goes through `Service.run`."""
