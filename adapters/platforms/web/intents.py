"""Turns a page's requests into messages for the dispatcher."""

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Request, fold
from moonwarden.adapters.platforms.web import feed, requests
from moonwarden.adapters.platforms.web.addresses import ROOM, message
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.core.skills import NOTHING
from moonwarden.engine.service.records import Match, Member


def order(match: Match, member: Member, renderer: Renderer, request: requests.Use | requests.Withdraw) -> Inbound:
    account, seat, skills = member.account, member.seat, match.rules.skills
    if not (skill := skills.get(request.skill)):
        raise refusal("local.why.bad_request")
    if isinstance(request, requests.Withdraw):
        return message(account, renderer.render("command.withdraw"), Orders((Withdraw(seat, skill.id),)))
    words = (*skill.form.words, *(skill.standing or NOTHING).words)
    if request.via not in ("", *skills) or request.word not in ("", *words):
        raise refusal("local.why.bad_request")
    given = Order(seat, skill.id, request.targets, request.word, request.text.strip(), request.standing, request.via)
    return message(account, renderer.render("local.format.typed", order=given), Orders((given,)))


def writing(match: Match, member: Member, tab: str, text: str) -> Inbound:
    inbound = message(member.account, text, match=match.id)
    inbound.name = member.name
    if tab in match.rules.channel_ids:
        inbound.reading = Request("chat", text=f"{tab} {text}")
    elif tab == feed.DM or (tab == feed.GROUP and fold(text).startswith("/")):
        inbound.room = ROOM if tab == feed.GROUP else ""
    elif tab != feed.GROUP:
        raise refusal("local.why.bad_request")
    else:
        inbound.reading = Request("speak" if member.seat else "announce", text=text.strip())
    return inbound
