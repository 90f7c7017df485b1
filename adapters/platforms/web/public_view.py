"""The part of a page that everybody gets, from the public view and the lobby's list."""

from collections.abc import Sequence

from moonwarden.adapters.commands.setup_lines import describe
from moonwarden.adapters.platforms.web.accounts import is_web_room
from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.state import has_won
from moonwarden.engine.core.views import PublicSeat, PublicView
from moonwarden.engine.service import access
from moonwarden.engine.service.records import Match, Member


def person(site: Site, match: Match, member: Member) -> Json:
    return {"id": access.handle(site.cache, match.id, member.account), "name": member.name, "computer": member.computer}


def standing(match: Match, renderer: Renderer) -> str:
    if match.state is None:
        return renderer.render("web.standing.lobby" if match.phase == "lobby" else "stage.over.dated")
    return renderer.render("web.format.when", when=match.public_view.when)


def table(
    site: Site,
    match: Match,
    renderer: Renderer,
    turn: int,
    stopped: bool,
    verdict: Sequence[Line],
    recap: Sequence[Line],
) -> Json:
    """`turn` counts the stages that have opened. The journal's numbers would count secret acts too."""
    shown: Json = {
        "game": renderer.render(f"ruleset.{match.game}"),
        "title": match.title,
        "phase": match.phase,
        "when": standing(match, renderer),
        "turn": turn,
        "open": is_web_room(match),
        "pairs": not match.platforms.isdisjoint(site.dispatcher.reaches),  # A sign-up there takes a page's code.
        "shared": bool(site.url),
        "settings": renderer.render_lines(describe(match.rules, match.setup)),
    }
    if match.state is None:
        return shown | {"ring": [], "lobby": _lobby(site, match)}
    clock = {"deadline": match.deadline, "held": match.held, "stopped": stopped}
    ending = {"result": renderer.render_lines(verdict), "recap": renderer.render_lines(recap)}
    return shown | clock | ending | _in_play(match.public_view, match.names, renderer)


def _lobby(site: Site, match: Match) -> Json:
    sizes = match.rules.seat_range(match.setup.variants, match.setup.cast)
    return {
        "players": [person(site, match, member) for member in match.signed_up()],
        "hosts": [member.name for member in match.members if member.directs],
        "least": sizes[0],
        "most": sizes[-1],
    }


def _in_play(view: PublicView, names: Sequence[str], renderer: Renderer) -> Json:
    omens, seats = [] if view.over else view.omens, view.seats
    time = "over" if view.over else "night" if view.night else "day"
    return {
        "night": view.night,
        "emblem": renderer.render(f"{omens[0].emblem}.icon" if omens and omens[0].emblem else f"web.emblem.{time}"),
        "omens": [renderer.render_lines([omen.line]) for omen in omens],
        "ring": [_seat(view, seats[number - 1], names[number - 1], renderer) for number in view.ring],
        "speaker": view.speaker,
        "turns": view.turns,
        "stage": "{}:{}".format(*view.when),
        "ballots": [{"seat": ballot.seat, "targets": ballot.targets} for ballot in view.ballots],
    }


def _seat(view: PublicView, seat: PublicSeat, name: str, renderer: Renderer) -> Json:
    return {
        "seat": seat.number,
        "name": name,
        "out": seat.announced_out,
        "badges": [
            {"icon": renderer.render(f"badge.{badge}.icon"), "name": renderer.render(f"badge.{badge}")}
            for badge in seat.badges
        ],
        "role": seat.role and renderer.render(f"role.{seat.role}"),
        "faction": seat.faction and renderer.render(f"faction.{seat.faction}"),
        "won": view.over and has_won(view.winners, seat.faction, seat.number),
    }
