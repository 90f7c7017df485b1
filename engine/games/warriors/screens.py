"""What can be looked up: a cat's own status, the public seating, and the director's secrets."""

from engine.core.notices import Line, line
from engine.core.skills import POSTHUMOUS
from engine.core.table import OVER, numbers
from engine.games.warriors import afterlife, cards, prompts
from engine.games.warriors.skills import SKILLS
from engine.games.warriors.state import CLANS, ROGUE, Cat, Forest, opening_of, stage_of


def status(table: Forest, cat: Cat) -> list[Line]:
    health = "out" if cat.gone else "injured" if cat.hurt else "healthy"
    lines = [line("status.identity", seat=cat.number, role=cat.role, faction=cat.faction, status=health)]
    if cat.clan:
        lines.append(line("status.clan", clan=cat.clan))
    if cat.loner:
        lines.append(line("status.loner"))
    if f"{ROGUE}:{cat.number}" in table.winners:
        lines.append(line("you.rogue_won"))
    if table.stage == OVER:
        return lines
    if held := {name: n for name, n in cat.skills.items() if n and (POSTHUMOUS in SKILLS[name].tags) == cat.gone}:
        lines.append(line("status.skills", skills=held))
    lines += _out_of_play(table, cat) if cat.gone else _in_play(table, cat)
    return lines + [prompts.question(cat, kind) for kind in cat.choices]


def _in_play(table: Forest, cat: Cat) -> list[Line]:
    facts = (
        (cat.lost, line("status.lost", skill=cat.lost)),
        (cat.blocked, line("status.blocked", cause=cat.blocked)),
        (cat.used, line("status.used", skills=list(cat.used))),
        (cat.gifts and cat.owns("fight"), line("status.honed", count=cat.gifts)),
        (cat.rests >= table.day and "corrupt" in cat.skills, line("status.rests", day=cat.rests)),
        (cat.watching, line("status.watching", seats=list(cat.watching))),
        (cat.followers, line("status.followers", seats=list(cat.followers))),
        (cat.clan in table.wars, line("status.war", clan=cat.clan, factions=list(table.wars.get(cat.clan, ())))),
    )
    return [fact for holds, fact in facts if holds] + _timers(table, cat)


def _timers(table: Forest, cat: Cat) -> list[Line]:
    """One whose skill is lost to an injury promises nothing."""
    running = {timer: due for timer, due in cat.timers.items() if due > table.half and timer != cat.lost}
    return [line(f"timer.{timer}", when=opening_of(due)) for timer, due in running.items()]


def _out_of_play(table: Forest, cat: Cat) -> list[Line]:
    lines = [line("status.fate", fate=cat.fate), *afterlife.shown_lines(cat)]
    if cat.fate == "unborn":
        lines += _timers(table, cat)
    if cat.fate == "starclan":
        lines += cards.prophecy_lines(table)
    return lines


def seating(table: Forest) -> list[Line]:
    present, out = numbers(table.present()), [cat.number for cat in table.seats if cat.gone]
    lines = [line("seating.present", count=len(present), seats=present)]
    if out:
        lines.append(line("seating.out", count=len(out), seats=out))
    lines += [line("status.war", clan=clan, factions=list(table.wars[clan])) for clan in CLANS if clan in table.wars]
    lines += [line("seating.revealed", seat=number, role=role) for number, role in sorted(table.revealed.items())]
    if table.card:
        lines.append(line("seating.card", card=table.card))
    if table.victory:
        lines.append(line("seating.victory", victory=table.victory))
    return lines


def secrets(table: Forest) -> list[Line]:
    lines = []
    for clan in CLANS:
        key = "secret.clan_bereft" if table.lost_leader(clan) else "secret.clan"
        members = [cat.number for cat in table.seats if cat.clan == clan]
        lines.append(line(key, clan=clan, size=table.sizes[clan], seats=members, factions=table.wars.get(clan, [])))
    for cat in table.seats:
        if notes := _notes(table, cat):
            lines += [line("secret.seat", seat=cat.number), *notes]
    for death in table.deaths:
        known = {"seat": death.seat, "day": death.day, "role": death.role, "faction": death.faction}
        killer = {"killer": death.killer, "side": death.killer_faction}
        lines.append(line("secret.kill", **known, **killer) if death.killer else line("secret.death", **known))
    lines += [line("secret.card", card=c, numbers=[n for n in table.deck if table.deck[n] == c]) for c in cards.CARDS]
    facts = (
        (table.omen, line("you.omen", card=table.omen)),
        (table.victory, line("seating.victory", victory=table.victory)),
        (table.done, line("secret.done", tasks=table.done)),
        (table.starclan_swelled, line("secret.swelled")),
        (table.healed, line("secret.healed", seats=table.healed)),
        (table.herbs, line("secret.herbs", clans=[clan for clan in table.herbs if clan])),
        (table.hungry, line("secret.hungry", seats=table.hungry)),
        (table.doomed, line("secret.doomed", seats=table.doomed)),
    )
    return lines + [fact for holds, fact in facts if holds]


def _notes(table: Forest, cat: Cat) -> list[Line]:
    notes = [line("secret.loner")] if cat.loner else []
    if cat.number in table.rogues:
        notes.append(line("secret.rogue", day=table.rogues[cat.number], clans=cat.clans))
    if f"{ROGUE}:{cat.number}" in table.winners:
        notes.append(line("trace.rogue_won", seat=cat.number))
    if cat.fate == "unborn":
        notes += [line("status.clan", clan=cat.nest), *_timers(table, cat)]
    notes += [line("secret.choice", choice=kind, stage=stage_of(due)) for kind, due in cat.choices.items()]
    if not cat.alive:
        return [line("status.fate", fate=cat.fate), *notes]
    return notes + [note for note in _in_play(table, cat) if note.key != "status.war"]
