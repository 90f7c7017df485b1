"""Chat in, chat out: the parser, the catalogue, the delivery loop and one thin package per platform."""
