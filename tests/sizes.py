"""How much the property tests do: a quick run, or with `LONG=1` the full one. `LONG=0.1` is a tenth of that."""

import os

LONG = float(os.environ.get("LONG") or 0)


def size(quick, full):
    return max(quick, round(full * LONG))


def shares(quick, full, each):
    """The seeds, from 1, in shares that the workers can take side by side."""
    seeds = range(1, size(quick, full) + 1)
    return [seeds[at : at + each] for at in range(0, len(seeds), each)]
