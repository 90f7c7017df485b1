"""How unsure a reading is. Each loose end of a message adds its weight, and the sum decides the outcome."""

from typing import Final

SLIGHT: Final = 1  # An unknown word beside the order, part of a nickname.
NOTABLE: Final = 2  # The target before the verb, a one-character homophone.
SERIOUS: Final = 3  # It could as well be talk: a question, a hedge, a seat left over.
GRAVE: Final = 8  # It is more likely talk.
FATAL: Final = 12  # It is about someone else, or was taken back.

# With no doubt, any order is carried out.
MOST_TO_ACT: Final = 2  # Only an order that can be withdrawn and replaces none.
MOST_TO_ASK: Final = 9
