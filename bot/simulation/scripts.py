"""Writes a failed game as a rehearsal script."""

from pathlib import Path

from moonwarden.adapters.players.simulation.game import Plan
from moonwarden.adapters.players.simulation.results import Failure
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.actions import Order, Say
from moonwarden.engine.errors import OperatorError


def script_of(plan: Plan, failure: Failure) -> str:
    renderer = Renderer(catalogue(plan.game))
    steps = [
        renderer.render("simulator.order", seat=action.seat, order=action) if isinstance(action, Order) else "next turn"
        for action in failure.journal
        if not isinstance(action, Say)  # It changes nothing.
    ]
    settings = [*plan.variants, *(f"{name}={value}" for name, value in plan.options.items())]
    lines = [
        *(f"# {each}" for each in failure.error.splitlines()),
        f"board {plan.board}" if plan.edition else " ".join(["game", plan.game, *settings, *plan.cast]),
        f"seed {plan.seed_of(failure.number)}",
        f"players {plan.players}",
        "director: 暂停",  # So that no stage closes by itself, when its last ballot is in.
        *steps,
    ]
    return "\n".join(lines) + "\n"


def name_in(folder: Path, plan: Plan, failure: Failure) -> Path:
    return folder / f"{plan.game}-{plan.players}-{plan.seed_of(failure.number)}.txt"


def save(path: Path, plan: Plan, failure: Failure) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script_of(plan, failure), encoding="utf-8")
    except OSError as error:
        raise OperatorError(
            f"cannot save {path}: {error.strerror}. Run again with `--seed {plan.seed} --failures ANOTHER-FOLDER`"
        ) from None
