"""Every platform's messages come here, to be read, permitted and carried out."""
