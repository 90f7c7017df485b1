"""Tables and short cuts for classic werewolf's plays."""

from moonwarden.adapters.boards.files import load_board
from tests.plays import Play

# Roles from every block, and from every hour that the built-in roles leave out.
EVERY_BLOCK = load_board("""
name = "Blocks"
game = "classic"
[roles.nightmare]
side = "wolf"
skills.scare = { block = "block", twice_running = false }
[roles.magician]
side = "village"
skills.shuffle = { block = "redirect", uses = 2 }
[roles.assassin]
side = "village"
skills.stab = { block = "kill", uses = 1 }
[roles.gunner]
side = "village"
skills.fire = { block = "kill", when = "day", uses = 2 }
[roles.elder]
side = "village"
skills.endure = { block = "survive" }
skills.clout = { block = "vote_weight", amount = 3 }
[roles.censor]
side = "village"
skills.gag = { block = "mark", mark = "silence", days = 2 }
skills.disbar = { block = "mark", mark = "no_vote", must = true }
[roles.medic]
side = "village"
skills.tend = { block = "protect", causes = ["poison", "strike"], on_self = false }
[roles.miller]
side = "village"
skills.flour = { block = "disguise" }
""").setup.edition

# Enough gods, wolves and villagers that a few deaths end nothing.
CROWD = "werewolf werewolf gravedigger gravedigger villager villager villager"


def table(roles, game="classic", **options):
    """The roles named take the first seats."""
    return Play(game, f"{roles} {CROWD}", **{"sheriff": "off", **options})


def homemade(roles, **options):
    """`roles` may name those of EVERY_BLOCK."""
    ids = {entry["en"]: id_ for id_, entry in EVERY_BLOCK.text["role"].items()}
    return table(" ".join(ids.get(role, role) for role in roles.split()), EVERY_BLOCK.id, **options)


def own(skill):
    return next(id_ for id_, entry in EVERY_BLOCK.text["skill"].items() if entry["en"] == skill)


def exile(play, target, voters=None):
    """Up to the stage that follows the vote."""
    if play.state.stage != "vote":
        play.until("vote")
    play.order(voters or [target], "vote", target)
    play.next()


def draw_cast(rules, count, chance):
    """Any roles at all, in a cast that can be played."""
    wolves = [name for name, role in rules.records.items() if role.side == "wolf"]
    gods = [name for name, role in rules.records.items() if role.god]
    while True:
        cast = [*chance.choices(wolves, k=count // 3), *chance.choices(gods, k=count // 2)]
        cast += ["villager"] * (count - len(cast))
        if not rules.why_not_cast(cast, {}, ()):
            return tuple(cast)
