"""Waiting for a stand-in to be sent something, without polling."""

import asyncio

PATIENCE = 30


async def until(changed, condition, patience=PATIENCE):
    """Returns the condition's first true value. It is asked again whenever the event is set."""
    async with asyncio.timeout(patience):
        while not (found := condition()):
            changed.clear()
            await changed.wait()
    return found
