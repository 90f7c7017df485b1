"""`moonwarden rehearse`: a written game, played through the real parser, service and catalogue."""
