"""Pictures that ride beside a message's text: the deal, daybreak, a vote, the end, and role cards."""
