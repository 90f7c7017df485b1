"""`moonwarden simulate`: whole games between computer players, on the same rules as the bot."""
