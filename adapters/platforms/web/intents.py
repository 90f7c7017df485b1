"""What a page's requests do. Each is judged as coming from the page's member, and from nobody else."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Final

import msgspec

from moonwarden.adapters.boards.files import load_board
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.overhearing import end_of_turn, order_in_talk
from moonwarden.adapters.commands.web import choose_only_reminders
from moonwarden.adapters.parser import Orders, Reading, Request, fold
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.platforms.web import boards, director_view, feed, notes, requests, rooms, seat_view
from moonwarden.adapters.platforms.web.limits import client_of
from moonwarden.adapters.platforms.web.site import Refused, Reply, command, from_page, reply_to
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Refusal, refusal
from moonwarden.engine.core.skills import NOTHING
from moonwarden.engine.service import access, undo_steps
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.runner import log_fault

if TYPE_CHECKING:
    from moonwarden.adapters.platforms.web.page import Page


async def answer(page: "Page", text: str) -> None:
    id_ = ""
    try:
        try:
            id_ = msgspec.json.decode(text, type=requests.Unreadable).id
            page.site.limits.requests.spend(page.account or client_of(page.socket))
            request = requests.decode(text)
        except msgspec.DecodeError:
            raise refusal("web.why.bad_request") from None
        reply = await _HANDLERS[type(request)](page, request)
    except (Refusal, Refused) as refused:
        reply = reply_to(refused)
    except Exception as error:
        log_fault("A page's request failed", error)
        reply = reply_to(refusal("refused.fault"))
    page.refresh()  # So that a form closes on a page that already shows its order.
    page.send("answer", id=id_, ok=reply.ok, text=page.site.worded(reply, page.live.match), data=reply.data)


def _member(page: "Page") -> Member:
    if not (member := page.member):
        raise refusal("web.why.not_signed_in")
    return member


def _directed(page: "Page", seat: int = 1) -> Match:
    if not _member(page).impartial:
        raise refusal("why.directors_only")
    return _dealt(page, seat)


def _dealt(page: "Page", seat: int = 1) -> Match:
    if (match := page.live.match).state is None:
        raise refusal("why.not_begun")
    if not 0 < seat <= len(match.names):
        raise refusal("why.no_such_seat", number=seat, count=len(match.names))
    return match


def _inbound(page: "Page", request: requests.Request, reading: Reading | None, text: str, turn: int = 0) -> Inbound:
    member, match = _member(page), page.live.match
    if turn and turn != len(page.live.openings):
        raise refusal("web.why.stale")
    inbound = from_page(member.account, reading, match.id, text)
    inbound.key = f"{access.PLATFORM}:{member.account}:{request.id}"
    inbound.name, inbound.stage_entry = member.name, match.stage_entry if turn else 0
    return inbound


async def _write(page: "Page", request: requests.Write) -> Reply:
    tab, text = request.tab, request.text.strip()
    reading: Reading | None
    if tab in page.live.match.rules.channel_ids:
        reading = Request("chat", text=f"{tab} {text}")
    elif tab == feed.DM or (tab == feed.GROUP and fold(text).startswith("/")):
        reading = None
    elif tab == feed.GROUP and _member(page).seat:
        return await _talk(page, request, text)
    elif tab == feed.GROUP:
        reading = Request("announce", text=text)
    else:
        raise refusal("web.why.bad_request")
    reply = await page.site.dispatch(_inbound(page, request, reading, text))
    return Reply() if reading else reply


async def _talk(page: "Page", request: requests.Write, text: str) -> Reply:
    """As in a chat group, `投票 7` is a ballot, and a speech that ends in 过 ends the turn."""
    match, seat, turn = page.live.match, _member(page).seat, len(page.live.openings)
    orders = order_in_talk(match, seat, text) if match.phase == "playing" else None
    if not orders or end_of_turn(match, seat, text):  # A ballot is not also posted as talk: it may be a secret one.
        await page.site.dispatch(_inbound(page, request, Request("speak", text=text), text))
    if orders:
        inbound = _inbound(page, request, orders, text, turn)
        inbound.key += ":order"
        await page.site.dispatch(inbound)
    return Reply()


async def _act(page: "Page", request: requests.Use | requests.Withdraw, action: Order | Withdraw, text: str) -> Reply:
    if not request.turn:
        raise refusal("web.why.stale")
    inbound = _inbound(page, request, Orders((action,)), text, request.turn)
    inbound.proxy = action.seat != _member(page).seat
    return await page.site.dispatch(inbound)


async def _use(page: "Page", request: requests.Use) -> Reply:
    match = _dealt(page, request.seat)
    skills = match.rules.skills
    if not (skill := skills.get(request.skill)) or request.via not in ("", *skills):
        raise refusal("web.why.bad_request")
    if request.word not in ("", *skill.form.words, *(skill.standing or NOTHING).words):
        raise refusal("web.why.bad_request")
    text = request.text.strip()
    order = Order(request.seat, skill.id, request.targets, request.word, text, request.standing, request.via)
    typed = page.site.renderer(match, page.language).render("web.format.typed", order=order)
    return await _act(page, request, order, typed)


async def _withdraw(page: "Page", request: requests.Withdraw) -> Reply:
    order = request.order
    typed = page.site.renderer(_dealt(page, order.seat), page.language).render("command.withdraw")
    return await _act(page, request, Withdraw(order.seat, order=order), typed)


async def _command(page: "Page", request: requests.Command) -> Reply:
    site, match = page.site, page.live.match
    if not (known := COMMANDS.get(request.command)):
        raise refusal("web.why.bad_request")
    if known.seat and _member(page):
        _dealt(page, request.seat)
    reading = Request(known.id, seat=request.seat if known.seat else 0, text=request.text.strip())
    typed = [site.renderer(None, page.language).render(f"command.{known.id}"), str(reading.seat or ""), reading.text]
    inbound = _inbound(page, request, reading, " ".join(filter(None, typed)), request.turn)
    if request.person:
        named = [m for m in match.members if access.handle(site.cache, match.id, m.account) == request.person]
        if not named:
            raise refusal("web.why.person_gone")
        inbound.mentions = {f"@{named[0].name}": named[0].account}
    return await site.dispatch(inbound)


async def _earlier(page: "Page", request: requests.Earlier) -> Reply:
    posts = feed.by_tab(page.history(await page.private_story()))[request.tab][: request.before]
    renderer = page.site.renderer(page.live.match, page.language)
    shown = [post.render(renderer) for post in posts[-feed.PAGE :]]
    return Reply(data={"posts": shown, "earlier": len(posts) - len(shown)})


async def _note(page: "Page", request: requests.Note) -> Reply:
    account, match = _member(page).account, _dealt(page, request.seat)
    await page.site.save(lambda work: notes.write(work, match.id, account, request.seat, request.text))
    return Reply()


async def _reminders(page: "Page", request: requests.Reminders) -> Reply:
    account = _member(page).account
    await page.site.save(partial(choose_only_reminders, account=account, only=request.only))
    return Reply()


async def _deal(page: "Page", request: requests.Deal) -> Reply:
    await rooms.deal(page.site, _member(page).account, page.live.id, request.size)
    return Reply()


async def _skip(page: "Page", request: requests.Skip) -> Reply:
    live = page.live
    if not seat_view.may_skip(live.match, _member(page)):
        raise refusal("web.why.people_play")
    while (member := page.member) and seat_view.may_skip(live.match, member):
        before = (live.match.stage_entry, live.match.held)
        await page.site.dispatch(command(member.account, "advance", live.id))
        # 推进 is answered at once, and takes effect when the computers have moved.
        while live.match.phase == "playing" and (live.match.stage_entry, live.match.held) == before:
            live.committed.clear()
            await live.committed.wait()
    return Reply()


async def _board(page: "Page", request: requests.Board) -> Reply:
    match = page.live.match
    return Reply(data=boards.editor(match, page.site.renderer(match, page.language)))


def _hosted(page: "Page") -> Match:
    if not _member(page).directs:
        raise refusal("why.directors_only")
    return page.live.match


async def _configure(page: "Page", request: requests.Configure) -> Reply:
    words = boards.as_words(match := _hosted(page), request)
    if request.weigh_for:
        page.site.limits.simulations.spend(page.account)
        return Reply(lines=await boards.weigh(match, words, request.weigh_for))
    return await page.site.dispatch(command(page.account, "settings", match.id, words)) if words else Reply()


async def _upload(page: "Page", request: requests.Upload) -> Reply:
    keep = command(page.account, "board", _hosted(page).id)
    keep.attachment = request.text.encode(errors="replace")
    await page.site.dispatch(keep)
    return await page.site.dispatch(command(page.account, "settings", keep.match, load_board(keep.attachment).name))


async def _watch(page: "Page", request: requests.Watch) -> Reply:
    _directed(page, request.seat or 1)
    page.watched, page.stale = request.seat, True
    return Reply()


async def _amendments(page: "Page", request: requests.Amendments) -> Reply:
    match = _directed(page, request.seat)
    return Reply(data=director_view.amendments(match, request.seat, page.site.renderer(match, page.language)))


async def _steps(page: "Page", request: requests.Steps) -> Reply:
    match = _directed(page)
    renderer, steps = (
        page.site.renderer(match, page.language),
        await undo_steps.recent(page.site.service.archive, match),
    )
    return Reply(data=[{"id": step.id, "text": renderer.render_lines(step.lines).removeprefix("· ")} for step in steps])


_HANDLERS: Final[dict[type, Callable[["Page", Any], Awaitable[Reply]]]] = {
    requests.Write: _write,
    requests.Use: _use,
    requests.Withdraw: _withdraw,
    requests.Command: _command,
    requests.Earlier: _earlier,
    requests.Note: _note,
    requests.Reminders: _reminders,
    requests.Deal: _deal,
    requests.Skip: _skip,
    requests.Board: _board,
    requests.Configure: _configure,
    requests.Upload: _upload,
    requests.Watch: _watch,
    requests.Amendments: _amendments,
    requests.Steps: _steps,
}
