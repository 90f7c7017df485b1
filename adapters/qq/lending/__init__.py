"""Spare QQ groups, lent by a director, as the secret chats (借群)."""
