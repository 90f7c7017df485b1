"""The blocks that roles are made of."""

from typing import Final

from moonwarden.engine.games.classic.blocks import bonds, defence, influence, sight, violence

BLOCKS: Final = {block.id: block for part in (violence, defence, sight, bonds, influence) for block in part.BLOCKS}
