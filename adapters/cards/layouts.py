"""How each scene is laid out."""

from math import cos, pi, sin
from typing import Final

from moonwarden.adapters.cards.canvas import (
    BLOOD,
    FAINT,
    INK,
    INNER,
    MARGIN,
    MOONLIGHT,
    PANEL,
    SHADE,
    SIDES,
    SKY,
    WIDTH,
    Canvas,
    fitted,
    legible,
    width_of,
    wrapped,
)
from moonwarden.adapters.cards.scenes import Ending, Ring, RoleCard, Scene, Vote
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.views import PublicSeat

LARGEST_CIRCLE: Final = 14  # More seats than this go in a grid.
SMALL: Final = 28  # The smallest type: about 12 points on a phone.
GAP: Final = 10
MOST_SKILLS: Final = 6
# A moon's colour, and how far its shadow is moved off it, in radii; by its icon in the catalogue.
_MOONS: Final = {"🌑": ("#39425f", 2.0), "🌓": (MOONLIGHT, 1.1), "🌘": (MOONLIGHT, -0.4), "🩸": (BLOOD, 2.0)}


def draw(scene: Scene, renderer: Renderer) -> bytes:
    canvas = Canvas()
    match scene:
        case Ring():
            _ring(canvas, scene, renderer)
        case Vote():
            _vote(canvas, scene, renderer)
        case Ending():
            _ending(canvas, scene, renderer)
        case RoleCard():
            _role_card(canvas, scene, renderer)
    return canvas.png()


def _name(renderer: Renderer, seat: int, width: float, size: int = SMALL) -> str:
    return fitted(legible(renderer.names[seat - 1]), size, width)


def _side(factions: tuple[str, ...], faction: str) -> str:
    return SIDES[factions.index(faction) % len(SIDES)]


def _moon(canvas: Canvas, x: float, y: float, radius: int, emblem: str, renderer: Renderer) -> None:
    icon = renderer.render(f"{emblem}.icon") if emblem else ""
    colour, shadow = _MOONS.get(icon, (MOONLIGHT, 2.0))
    canvas.disc(x, y, radius, colour)
    if shadow < 2:
        canvas.disc(x - shadow * radius, y, radius, SKY)


def _ring(canvas: Canvas, scene: Ring, renderer: Renderer) -> None:
    title = renderer.render_lines([scene.title])
    subtitles = [renderer.render_lines([each]) for each in scene.subtitles]
    if len(scene.seats) <= LARGEST_CIRCLE:
        canvas.stars(WIDTH + 100)
        canvas.paragraph(title, 48, MOONLIGHT)
        middle = canvas.y + 425
        _moon(canvas, WIDTH / 2, middle - 40 * bool(subtitles), 76, scene.emblem, renderer)
        for row, subtitle in enumerate(subtitles):
            canvas.text(WIDTH / 2, middle + 78 + 46 * row, legible(subtitle), 32, FAINT if row else INK)
        _circle(canvas, scene, renderer, middle)
        canvas.y += 890
    else:
        canvas.stars(180)
        _moon(canvas, WIDTH - 76, 62, 34, scene.emblem, renderer)
        canvas.paragraph(title, 48, MOONLIGHT, INNER - 200)
        canvas.paragraph(" · ".join(subtitles), 32)
        _grid(canvas, scene, renderer)
    for row, note in enumerate(scene.notes):
        canvas.paragraph(renderer.render_lines([note]), 32, BLOOD if scene.fallen and not row else INK)


def _tag(seat: PublicSeat, renderer: Renderer) -> str:
    """What is known of a seat, in a word."""
    if seat.role:
        return renderer.render(f"role.{seat.role}")
    if seat.announced_out:
        return renderer.render("picture.out")
    return renderer.render(f"badge.{seat.badges[0]}") if seat.badges else ""


def _tint(seat: PublicSeat, scene: Ring) -> str:
    return BLOOD if seat.number in scene.fallen else FAINT if seat.announced_out else MOONLIGHT


def _circle(canvas: Canvas, scene: Ring, renderer: Renderer, middle: float) -> None:
    for at, seat in enumerate(scene.seats):
        angle = 2 * pi * at / len(scene.seats)
        x, y, tint = WIDTH / 2 + 352 * sin(angle), middle - 365 * cos(angle), _tint(seat, scene)
        canvas.disc(x, y, 44, PANEL if tint == FAINT else tint)
        canvas.disc(x, y, 40, SHADE if seat.announced_out else PANEL)
        tag = fitted(legible(_tag(seat, renderer)), 24, 150)
        canvas.text(x, y - (12 if tag else 2), str(seat.number), 40, tint if seat.announced_out else INK)
        if tag:
            wide = width_of(tag, 24) + 20
            canvas.box(x - wide / 2, y + 13, wide, 32, tint)
            canvas.text(x, y + 28, tag, 24, SKY)
        canvas.text(x, y + 66, _name(renderer, seat.number, 144), SMALL, FAINT if seat.announced_out else INK)


def _grid(canvas: Canvas, scene: Ring, renderer: Renderer) -> None:
    columns, height = 5, 84
    width = (INNER + GAP) // columns - GAP
    for at, seat in enumerate(scene.seats):
        left, top = MARGIN + at % columns * (width + GAP), canvas.y + GAP + at // columns * (height + GAP)
        tint, out = _tint(seat, scene), seat.announced_out
        canvas.box(left, top, width, height, "#46222f" if tint == BLOOD else SHADE if out else PANEL)
        canvas.text(left + 12, top + 23, str(seat.number), 32, tint, left=True)
        canvas.text(left + 56, top + 24, fitted(legible(_tag(seat, renderer)), 24, width - 60), 24, tint, left=True)
        canvas.text(
            left + 12, top + 60, _name(renderer, seat.number, width - 16), SMALL, FAINT if out else INK, left=True
        )
    canvas.y += -(-len(scene.seats) // columns) * (height + GAP) + 2 * GAP


def _vote(canvas: Canvas, scene: Vote, renderer: Renderer) -> None:
    canvas.stars(120)
    canvas.paragraph(renderer.render("picture.vote"), 48, MOONLIGHT)
    most, columns = max(count.votes for count in scene.counts) or 1, 4
    chip = (INNER - 40 + GAP) // columns - GAP
    for count in scene.counts:
        top, tint = canvas.y + GAP, BLOOD if count.votes == most else MOONLIGHT
        height = 100 + -(-len(count.voters) // columns) * 58
        canvas.box(MARGIN, top, INNER, height, PANEL)
        key, name = ("picture.seat", "seat") if isinstance(count.target, int) else ("picture.term", "term")
        target = legible(renderer.render(key, **{name: count.target}))
        canvas.text(MARGIN + 20, top + 36, fitted(target, 38, INNER - 200), 38, left=True)
        votes = renderer.render("picture.votes", votes=count.votes)
        canvas.text(WIDTH - MARGIN - 20 - width_of(votes, 38), top + 36, votes, 38, tint, left=True)
        canvas.box(MARGIN + 20, top + 68, max(10, (INNER - 40) * count.votes / most), 10, tint, 5)
        for at, voter in enumerate(count.voters):
            left, row = MARGIN + 20 + at % columns * (chip + GAP), top + 92 + at // columns * 58
            canvas.box(left, row, chip, 50, SHADE, 12)
            canvas.text(left + 28, row + 24, str(voter), SMALL, MOONLIGHT)
            canvas.text(left + 54, row + 24, _name(renderer, voter, chip - 58), SMALL, left=True)
        canvas.y = top + height


def _ending(canvas: Canvas, scene: Ending, renderer: Renderer) -> None:
    canvas.stars(130)
    canvas.paragraph(renderer.render_lines(scene.verdict[:1]), 44, MOONLIGHT)
    for each in scene.verdict[1:]:
        canvas.paragraph(renderer.render_lines([each]), SMALL)
    columns, height = 3 if len(scene.seats) <= 24 else 4, 88
    width = (INNER + GAP) // columns - GAP
    for faction in sorted(scene.factions, key=lambda each: each not in scene.winners):
        if not (members := [seat for seat in scene.seats if seat.faction == faction]):
            continue
        colour = _side(scene.factions, faction)
        heading = (
            renderer.render("picture.won", faction=faction)
            if faction in scene.winners
            else renderer.render(f"faction.{faction}")
        )
        canvas.text(MARGIN, canvas.y + 36, legible(heading), 34, colour, left=True)
        canvas.y += 68
        for at, seat in enumerate(members):
            left, top = MARGIN + at % columns * (width + GAP), canvas.y + at // columns * (height + GAP)
            out, role = seat.announced_out, legible(renderer.render(f"role.{seat.role}"))
            canvas.box(left, top, width, height, SHADE if out else PANEL)
            size = 30 if width_of(role, 30) < width - 20 else 22
            canvas.text(left + 12, top + 25, fitted(role, size, width - 20), size, colour, left=True)
            who = f"{seat.number} {'† ' * out}{legible(renderer.names[seat.number - 1])}"
            canvas.text(left + 12, top + 63, fitted(who, SMALL, width - 18), SMALL, FAINT if out else INK, left=True)
        canvas.y += -(-len(members) // columns) * (height + GAP)


def _role_card(canvas: Canvas, scene: RoleCard, renderer: Renderer) -> None:
    colour, role = _side(scene.factions, scene.faction), legible(renderer.render(f"role.{scene.role}"))
    canvas.stars(620)
    canvas.paragraph(renderer.render(f"ruleset.{scene.game}"), 30, FAINT)
    middle = canvas.y + 200
    for radius, ring in ((186, SHADE), (166, PANEL), (146, colour), (140, SKY), (130, colour)):
        canvas.disc(WIDTH / 2, middle, radius, ring)
    canvas.text(WIDTH / 2, middle - 8, role[:1], 150, SKY)
    canvas.y = middle + 195
    canvas.paragraph(role, 84, colour)
    canvas.paragraph(
        f"{renderer.render('picture.seat', seat=scene.seat)} · {renderer.render(f'faction.{scene.faction}')}", 36
    )
    canvas.y += 14
    canvas.paragraph(renderer.render(f"role.{scene.role}.brief"), 32, FAINT, INNER - 60)
    for skill in scene.skills[:MOST_SKILLS]:
        rows = wrapped(renderer.render(f"skill.{skill}.brief"), 30, INNER - 56)
        top = canvas.y + 16
        canvas.box(MARGIN, top, INNER, 80 + 44 * len(rows), PANEL)
        canvas.text(MARGIN + 28, top + 38, legible(renderer.render(f"skill.{skill}")), 36, colour, left=True)
        for at, row in enumerate(rows):
            canvas.text(MARGIN + 28, top + 88 + 44 * at, row, 30, left=True)
        canvas.y = top + 80 + 44 * len(rows)
