"""What a line is, so that an adapter can lay it out without knowing its key or its wording.

A catalogue entry declares `kind = "stage"`. A table's kind holds for every entry below it that declares none.
"""

from enum import StrEnum, auto


class LineKind(StrEnum):
    PLAIN = auto()

    # To the group
    SIGNUP_OPEN = auto()  # People may sign up.
    SIGNED_UP = auto()
    LOBBY = auto()  # Any other news of the sign-up.
    STAGE = auto()  # A stage opens. Values: when.
    BALLOT = auto()  # An open ballot is cast or withdrawn.
    SPEECH = auto()  # Values: seat, text.
    VERDICT = auto()  # How the game ended.

    # To a seat
    ROLE_CARD = auto()
    PROMPT = auto()  # Values: when.
    REMINDER = auto()  # Values: when.
    OFFER = auto()  # An order that the seat can send.
    RECEIPT = auto()
    REFUSAL = auto()
    CHAT = auto()  # Values: channel, seat, text.

    # To anybody
    QUOTE = auto()  # The rest of the message quotes earlier ones.
    ROUTINE = auto()  # Of use in a chat, and no news to someone who has the game before them.
