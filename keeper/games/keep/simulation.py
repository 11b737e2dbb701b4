"""`simulate`: fights and whole campaigns, in memory. A bot types the same lines as a person."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from keeper.engine.commands import Registry, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move
from keeper.engine.params import Choice
from keeper.engine.play import SilentPlay
from keeper.engine.trials import Outcome, Trial
from keeper.gamekit.simulating import Games, Seed, report
from keeper.games.keep import aftermath, menus
from keeper.games.keep.commands.catalog import GROUPS
from keeper.games.keep.commands.odds import foes_in_question
from keeper.games.keep.model import content
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.params import NewFoes, Policy
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.d6 import unasked
from keeper.games.keep.rules.effects import spellbook
from keeper.games.keep.world import plans, town
from keeper.games.keep.world.bots import PLAYERS, Careful

_USUAL_FIGHTS, _USUAL_CAMPAIGNS = 1000, 20
_MOST_MOVES = 6000
_REGISTRY = Registry(GROUPS)


@command("simulate", role="read")
def simulate(
    play: KeepPlay,
    named: NewFoes,
    world: bool = False,
    *,
    games: Games = None,
    seed: Seed = None,
    luck: Policy = None,
    bot: Annotated[str | None, Choice(tuple(PLAYERS))] = None,
) -> Reply:
    """Play out copies in memory, as auto would, and count the wins. Nothing is recorded.

    It plays the present fight, or one against the foes that you name. simulate world plays whole
    campaigns in new worlds, with a careful, careless or timid bot.
    """
    if world and named:
        raise KeeperError("Type: simulate world [bot=careful|careless|timid] [games=N]")
    if world:
        return report(play, [_campaign(play, bot or "careful")], games or _USUAL_CAMPAIGNS, seed)
    if bot:
        raise KeeperError("bot= is for whole campaigns, as in: simulate world bot=timid")
    new = foes_in_question(play, named)
    label = foes.roll_call(new or play.state.present_fight().standing)
    playout = Playout(play.rules, play.state, new, unasked(policy_of(play, luck)))
    return report(play, [Trial(label, playout.trial)], games or _USUAL_FIGHTS, seed)


def _campaign(play: KeepPlay, bot: str) -> Trial:
    """Make a trial that begins with the campaign's party, rested, in a new world."""
    play.state.require_party()
    kept = play.state.model_copy(deep=True)
    state = State(
        party=kept.party, luck=kept.luck, bandages=kept.bandages, gold=kept.gold, pack=kept.pack
    )
    for who in state.party:
        who.hp, who.conditions, who.casts_used = who.max_hp, [], 0
    rules = play.rules.model_copy(update={"extras": True, "bestiary": foes.bestiary(play)})
    added = play.documents.get(content.ADDITIONS, "own")
    return Trial(bot, partial(_played, state.model_dump_json(), rules, added, bot))


def begun(
    state: State, rules: Rules, seed: str, added: content.Additions | None = None
) -> KeepPlay:
    play = SilentPlay.seeded(state, rules, seed)
    play.preferences = {"luck": "save"}
    play.documents.put(content.ADDITIONS, "own", added)
    for who in state.party:
        spellbook.give_first_spells(play, who)
    town.begin(play)
    return play


def act(play: KeepPlay, line: str) -> str:
    """Play a line, and give back how a fight ended, if one did."""
    if not play.state.fight:
        play.memo.clear()
    _REGISTRY.find(line).run(play)
    outcome = play.state.ended.outcome if play.state.ended else ""
    aftermath.play_out(play)
    play.state.present_world().to_file.clear()
    return outcome


def moves_of(play: KeepPlay, player: Careful) -> Iterator[tuple[Move, str]]:
    world = play.state.present_world()
    for _ in range(_MOST_MOVES):
        if world.outcome:
            return
        choice = player.choose(play, menus.choices(play))
        yield choice, act(play, choice.command)


def _played(
    saved: str, rules: Rules, added: content.Additions | None, bot: str, seed: str
) -> Outcome:
    play = begun(State.model_validate_json(saved), rules, seed, added)
    outcomes = Counter(outcome for _, outcome in moves_of(play, PLAYERS[bot]()))
    world = play.state.present_world()
    beaten = outcomes["lost"] + outcomes["fled"]
    figures = {"days": world.day, "fights": play.state.fights, "beaten": beaten}
    return Outcome(
        world.outcome, figures | {"jobs": play.state.missions, "level": plans.level(play)}
    )
