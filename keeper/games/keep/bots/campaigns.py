"""Whole campaigns in memory, for `simulate world`. A bot types the same lines as a person."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from keeper.engine.args import Args
from keeper.engine.commands import PlayCommand, Registry
from keeper.engine.errors import KeeperError
from keeper.engine.play import SilentPlay
from keeper.engine.trials import Outcome, Trial
from keeper.games.keep.bots import plans
from keeper.games.keep.bots.players import PLAYERS, Careful
from keeper.games.keep.commands.catalog import GROUPS
from keeper.games.keep.menus import present
from keeper.games.keep.menus.choice import Choice
from keeper.games.keep.rules import aftermath, content
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.effects import spellbook
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Keep, State
from keeper.games.keep.rules.world import founding

USUAL_GAMES = 20
_MOST_MOVES = 6000
_REGISTRY = Registry(GROUPS)


def trials(play: Keep, args: Args) -> list[Trial]:
    """Each begins with the campaign's party, rested, in a new world."""
    play.state.check_party()
    if args.words:
        raise KeeperError("Type: simulate world [bot=careful|careless|timid] [games=N]")
    kept = play.state.model_copy(deep=True)
    state = State(
        party=kept.party, luck=kept.luck, bandages=kept.bandages, gold=kept.gold, pack=kept.pack
    )
    for who in state.party:
        who.hp, who.conditions, who.casts_used = who.max_hp, [], 0
    rules = play.rules.model_copy(update={"extras": True, "bestiary": foes.bestiary(play)})
    bot, added = (
        args.choice("bot", PLAYERS) or "careful",
        play.documents.get(content.ADDITIONS, "own"),
    )
    return [Trial(bot, partial(_played, state.model_dump_json(), rules, added, bot))]


def begun(state: State, rules: Rules, seed: str, added: content.Additions | None = None) -> Keep:
    play = SilentPlay.seeded(state, rules, seed)
    play.preferences = {"luck": "save"}
    play.documents.put(content.ADDITIONS, "own", added)
    for who in state.party:
        spellbook.give_first_spells(play, who)
    founding.begin(play)
    return play


def act(play: Keep, line: str) -> str:
    """Play a line, and give back how a fight ended, if one did."""
    found, rest = _REGISTRY.find(line)
    assert isinstance(found, PlayCommand)
    if not play.state.fight:
        play.memo.clear()
    found.run(play, found.parse(rest))
    outcome = play.state.ended.outcome if play.state.ended else ""
    aftermath.play_out(play)
    play.state.present_world().to_file.clear()
    return outcome


def moves_of(play: Keep, player: Careful) -> Iterator[tuple[Choice, str]]:
    world = play.state.present_world()
    for _ in range(_MOST_MOVES):
        if world.outcome:
            return
        choice = player.choose(play, present.choices(play))
        yield choice, act(play, choice.command)


def _played(
    saved: str, rules: Rules, added: content.Additions | None, bot: str, seed: str
) -> Outcome:
    play = begun(State.model_validate_json(saved), rules, seed, added)
    outcomes = Counter(outcome for _, outcome in moves_of(play, PLAYERS[bot]()))
    world = play.state.present_world()
    figures = {
        "days": world.day,
        "fights": play.state.fights,
        "beaten": outcomes["lost"] + outcomes["fled"],
    }
    return Outcome(
        world.outcome, figures | {"jobs": play.state.missions, "level": plans.level(play)}
    )
