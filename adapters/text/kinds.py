"""What a line is, so that an adapter can lay it out without knowing its key or its wording.

A catalogue entry declares `kind = "stage"`. A table's kind holds for every entry below it that declares none.
"""

from enum import StrEnum, auto
from typing import Final


class LineKind(StrEnum):
    PLAIN = auto()

    # To the group
    SIGNUP_OPEN = auto()  # People may sign up.
    SIGNED_UP = auto()
    LOBBY = auto()  # Any other news of the sign-up.
    DEAL = auto()  # The game begins. Values: seal.
    STAGE = auto()  # A stage opens. Values: when.
    CALL = auto()  # It is a seat's turn to speak. Values: seat.
    PROCEDURE = auto()  # A step on the way to a result, such as who stands for sheriff. No news the day after.
    OMEN = auto()  # What rules the day that it opens: a moon, a card. Also in the ledger.
    DAYBREAK = auto()  # Who went out in the night, or that nobody did.
    BALLOT = auto()  # An open ballot is cast or withdrawn.
    COUNT = auto()  # One row of a vote's count. Values: target, votes, voters.
    ABSTAINED = auto()  # The rest of that count: those who abstained. Values: seats.
    SPEECH = auto()  # Values: seat, text.
    VERDICT = auto()  # How the game ended.
    REVEAL = auto()  # A secret that the end makes public.
    ALIAS = auto()  # Who was behind an alias. Values: seat, name.
    SUBSTITUTION = auto()  # Values: number, old, new.

    # To a seat
    ROLE_CARD = auto()
    PROMPT = auto()  # Values: when.
    REMINDER = auto()  # Values: when.
    OFFER = auto()  # An order that the seat can send.
    RECEIPT = auto()
    RETURNED = auto()  # A queued order is sent back, and the next line says why. Values: order.
    REFUSAL = auto()
    CHAT = auto()  # Values: channel, seat, text.

    # In the ledger. A plain line there is an event of its own.
    DEALT = auto()  # Values: seat, role, faction.
    HOME = auto()  # The side that a seat was born into, if the game tells that from its faction. Values: seat, clan.
    DEED = auto()  # An order resolves. Values: seat, order.
    OUTCOME = auto()  # The next line is a skill's result. Values: seat, skill.
    RESTATED = auto()  # A result that the lines before it have told already.
    DETAIL = auto()  # It explains the line before.
    POLL = auto()  # Values: skill, and votes as pairs of a voter and their choices.
    OUT = auto()  # Values: seat, cause, and maybe killer.
    KILLER = auto()  # Who put out the seat of the line before. Values: seat.
    BACK = auto()  # Values: seat.
    ROLE = auto()  # Values: seat, role.
    FACTION = auto()  # Values: seat, faction, and maybe why (a term).
    FATE = auto()  # Where a dead seat goes. Values: seat, fate.
    THOUGHT = auto()  # What a computer player believed. Values: seat, suspects, percents.

    # A director's act, as the journal notes it
    ACT = auto()
    ADVANCE = auto()
    UNDO = auto()  # Values: count, of the actions that it takes back.
    UPGRADE = auto()  # The game goes on under newer rules. Values: old, new.

    # To anybody
    QUOTE = auto()  # The rest of the message quotes earlier ones.
    ROUTINE = auto()  # Of use in a chat, and no news to someone who has the game before them.


OPENERS: Final = (LineKind.STAGE, LineKind.OMEN)  # From such a line on, a message is about the stage that opens.
