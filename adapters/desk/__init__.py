"""The front desk: every platform's messages come here, to be read and carried out."""

from adapters.desk.front import Desk

__all__ = ["Desk"]
