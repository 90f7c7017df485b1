"""What every rule set is built from. Pure, and knows no game."""
