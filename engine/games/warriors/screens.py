"""What can be looked up: a cat's own status, the public seating, and the director's secrets."""

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import Omen
from moonwarden.engine.core.skills import POSTHUMOUS
from moonwarden.engine.core.state import OVER, Status, numbers
from moonwarden.engine.games.warriors import afterlife, cards, prompts
from moonwarden.engine.games.warriors.skills import SKILLS
from moonwarden.engine.games.warriors.state import CLANS, ROGUE, Cat, WarriorsState, opening_of, stage_of


def known_status(cat: Cat) -> Status:
    return "out" if cat.announced_out or cat.knows_out else "injured" if cat.hurt else "healthy"


def facts(state: WarriorsState, cat: Cat) -> list[Line]:
    lines = []
    if cat.clan:
        lines.append(line("status.clan", clan=cat.clan))
    if cat.loner:
        lines.append(line("status.loner"))
    if f"{ROGUE}:{cat.number}" in state.winners:
        lines.append(line("you.rogue_won"))
    if state.stage == OVER:
        return lines
    lines.append(line("status.goal", faction=cat.faction))
    if cat.knows_out:
        return [*lines, line("status.fate", fate=cat.fate)]
    if held := {
        name: n for name, n in cat.skills.items() if n and (POSTHUMOUS in SKILLS[name].tags) == cat.announced_out
    }:
        lines.append(line("status.skills", skills=held))
    lines += _out_of_play(state, cat) if cat.announced_out else _in_play(state, cat)
    return lines + [prompts.question(cat, kind) for kind in cat.choices]


def _in_play(state: WarriorsState, cat: Cat) -> list[Line]:
    facts = (
        (cat.lost, line("status.lost", skill=cat.lost)),
        (cat.blocked, line("status.blocked", cause=cat.blocked)),
        (cat.used, line("status.used", skills=list(cat.used))),
        (cat.gifts and cat.owns("fight"), line("status.honed", count=cat.gifts)),
        (cat.rests >= state.day and "corrupt" in cat.skills, line("status.rests", day=cat.rests)),
        (cat.watching, line("status.watching", seats=list(cat.watching))),
        (cat.followers, line("status.followers", seats=list(cat.followers))),
        (cat.clan in state.wars, line("status.war", clan=cat.clan, factions=list(state.wars.get(cat.clan, ())))),
    )
    return [fact for holds, fact in facts if holds] + _timers(state, cat)


def _timers(state: WarriorsState, cat: Cat) -> list[Line]:
    """A timer is not shown while its skill is lost to an injury, since it will not fire."""
    running = {timer: due for timer, due in cat.timers.items() if due > state.half and timer != cat.lost}
    return [line(f"timer.{timer}", when=opening_of(due)) for timer, due in running.items()]


def _out_of_play(state: WarriorsState, cat: Cat) -> list[Line]:
    lines = [line("status.fate", fate=cat.fate), *afterlife.shown_lines(cat)]
    if cat.fate == "unborn":
        lines += _timers(state, cat)
    if cat.fate == "starclan":
        lines += cards.prophecy_lines(state)
        lines += [line("why.dream_sent")] if cat.clan in state.dreams else []
    return lines


def seating(state: WarriorsState) -> list[Line]:
    present, out = numbers(state.present()), [cat.number for cat in state.seats if cat.announced_out]
    lines = [line("seating.present", count=len(present), seats=present)]
    if out:
        lines.append(line("seating.out", count=len(out), seats=out))
    revealed = [line("seating.revealed", seat=number, role=role) for number, role in sorted(state.revealed.items())]
    return lines + revealed + [omen.line for omen in omens(state)]


def omens(state: WarriorsState) -> list[Omen]:
    wars = [line("status.war", clan=clan, factions=list(state.wars[clan])) for clan in CLANS if clan in state.wars]
    shown = [Omen(line("seating.card", card=state.card), f"card.{state.card}")] if state.card else []
    shown += [Omen(war, "skill.declare_war") for war in wars]
    if state.victory:
        shown.append(Omen(line("seating.victory", victory=state.victory), f"victory.{state.victory}"))
    return shown


def secrets(state: WarriorsState) -> list[Line]:
    lines = []
    for clan in CLANS:
        key = "secret.clan_bereft" if state.lost_leader(clan) else "secret.clan"
        members = [cat.number for cat in state.seats if cat.clan == clan]
        lines.append(line(key, clan=clan, size=state.sizes[clan], seats=members, factions=state.wars.get(clan, [])))
    for cat in state.seats:
        if notes := _notes(state, cat):
            lines += [line("secret.seat", seat=cat.number), *notes]
    for death in state.deaths:
        known = {"seat": death.seat, "day": death.day, "role": death.role, "faction": death.faction}
        killer = {"killer": death.killer, "side": death.killer_faction}
        lines.append(line("secret.kill", **known, **killer) if death.killer else line("secret.death", **known))
    lines += [line("secret.card", card=c, numbers=[n for n in state.deck if state.deck[n] == c]) for c in cards.CARDS]
    facts = (
        (state.omen, line("you.omen", card=state.omen)),
        (state.victory, line("seating.victory", victory=state.victory)),
        (state.done, line("secret.done", tasks=state.done)),
        (state.starclan_swelled, line("secret.swelled")),
        (state.healed, line("secret.healed", seats=state.healed)),
        (state.herbs, line("secret.herbs", clans=[clan for clan in state.herbs if clan])),
        (state.hungry, line("secret.hungry", seats=state.hungry)),
        (state.doomed, line("secret.doomed", seats=state.doomed)),
    )
    return lines + [fact for holds, fact in facts if holds]


def _notes(state: WarriorsState, cat: Cat) -> list[Line]:
    notes = [line("secret.loner")] if cat.loner else []
    if cat.number in state.rogues:
        notes.append(line("secret.rogue", day=state.rogues[cat.number], clans=cat.clans))
    if f"{ROGUE}:{cat.number}" in state.winners:
        notes.append(line("trace.rogue_won", seat=cat.number))
    if cat.fate == "unborn":
        notes += [line("status.clan", clan=cat.nest), *_timers(state, cat)]
    notes += [line("secret.choice", choice=kind, stage=stage_of(due)) for kind, due in cat.choices.items()]
    if not cat.alive:
        return [line("status.fate", fate=cat.fate), *notes]
    return notes + [note for note in _in_play(state, cat) if note.key != "status.war"]
