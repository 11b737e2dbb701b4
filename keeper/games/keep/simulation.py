"""`simulate`: fights and whole campaigns, in memory. A bot types the same lines as a person."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Annotated, NamedTuple, get_args

from keeper.engine.commands import Registry, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move
from keeper.engine.params import Choice, Number
from keeper.engine.play import SilentPlay
from keeper.engine.trials import Outcome, Trial
from keeper.gamekit.simulating import Games, Seed, report
from keeper.games.keep import aftermath, menus
from keeper.games.keep.bestiary.printed import PrintedFoes
from keeper.games.keep.commands.catalog import GROUPS
from keeper.games.keep.commands.odds import foes_in_question
from keeper.games.keep.delving.bot import fight_move
from keeper.games.keep.model import content
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Ended, KeepPlay, State
from keeper.games.keep.model.world import Terms
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.params import Policy
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.d6 import unasked
from keeper.games.keep.rules.effects import spellbook
from keeper.games.keep.rules.party import roster
from keeper.games.keep.world import making, measures, prospects, town
from keeper.games.keep.world.bots import PLAYERS, Careful

_USUAL_FIGHTS, _USUAL_CAMPAIGNS = 1000, 20
_MOST_MOVES = 6000
_LEVEL_AT_THE_END, _LAIRS_BROKEN = 4, 3
_REGISTRY = Registry(GROUPS)


@command("simulate", role="read")
def simulate(
    play: KeepPlay,
    named: PrintedFoes,
    world: bool = False,
    *,
    games: Games = None,
    seed: Seed = None,
    luck: Policy = None,
    bot: Annotated[str | None, Choice(tuple(PLAYERS))] = None,
    terms: Annotated[str | None, Choice(get_args(Terms))] = None,
    undone: Annotated[int | None, Number(0, 3)] = None,
    worlds: Annotated[int | None, Number(1, 2)] = None,
) -> Reply:
    """Play out copies in memory, as auto would, and count the wins. Nothing is recorded.

    It plays the present fight, or one against the foes that you name. simulate world plays whole
    campaigns in new worlds, with a careful, careless, timid, rush or guesser bot. terms= is what
    it gives every beaten leader. worlds=2 measures the world after the first. undone= plays only
    the villain's fight, at level 4, with that many of its powers undone.
    """
    if world and named:
        raise KeeperError("Type: simulate world [bot=NAME] [games=N]")
    if world:
        setup = _setup(play, bot or "careful", terms)
        if undone is not None:
            trial = Trial(f"{undone} undone", partial(_last_fight, setup, undone))
        else:
            trial = Trial(setup.bot, partial(_campaign, setup, worlds or 1))
        return measures.report(play, trial, games or _USUAL_CAMPAIGNS, seed)
    given = {"bot": bot, "terms": terms, "undone": undone, "worlds": worlds}
    if keys := [key for key, value in given.items() if value is not None]:
        raise KeeperError(f"{keys[0]}= is for whole campaigns, as in: simulate world bot=timid")
    new = foes_in_question(play, named)
    label = foes.roll_call(new or play.state.present_fight().standing)
    playout = Playout(play.rules, play.state, new, unasked(policy_of(play, luck)))
    return report(play, [Trial(label, playout.trial)], games or _USUAL_FIGHTS, seed)


class Setup(NamedTuple):
    """What each game begins from. It can be sent to another process."""

    state: str
    rules: Rules
    added: content.Additions | None
    bot: str
    terms: str | None

    def begun(self, seed: str) -> KeepPlay:
        return begun(State.model_validate_json(self.state), self.rules, seed, self.added)


def _setup(play: KeepPlay, bot: str, terms: str | None) -> Setup:
    """Take the campaign's party, rested, for a new world."""
    play.state.require_party()
    kept = play.state.model_copy(deep=True)
    state = State(
        party=kept.party, luck=kept.luck, bandages=kept.bandages, gold=kept.gold, pack=kept.pack
    )
    for who in state.party:
        who.hp, who.conditions, who.casts_used = who.max_hp, [], 0
    rules = play.rules.model_copy(
        update={"extras": True, "scars": True, "bestiary": foes.bestiary(play)}
    )
    added = play.documents.get(content.ADDITIONS, "own")
    return Setup(state.model_dump_json(), rules, added, bot, terms)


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


def act(play: KeepPlay, line: str) -> Ended | None:
    """Play a line, and give back how a fight ended, if one did."""
    if not play.state.fight:
        play.memo.clear()
    _REGISTRY.find(line).run(play)
    ended = play.state.ended
    aftermath.play_out(play)
    play.state.present_world().to_file.clear()
    return ended


def moves_of(play: KeepPlay, player: Careful) -> Iterator[tuple[Move, Ended | None]]:
    world = play.state.present_world()
    for _ in range(_MOST_MOVES):
        if world.outcome:
            return
        choice = player.choose(play, menus.choices(play))
        yield choice, act(play, choice.command)


def _campaign(setup: Setup, worlds: int, seed: str) -> Outcome:
    play, tally = setup.begun(seed), measures.Tally()
    for number in range(worlds):
        if number:
            tally = measures.Tally(earlier=tally.descriptions)
            town.begin(play)
        tally.begin(play)
        for _, ended in moves_of(play, PLAYERS[setup.bot](setup.terms)):
            tally.note(play, ended)
    return Outcome(play.state.present_world().outcome, tally.figures(play))


def _last_fight(setup: Setup, undone: int, seed: str) -> Outcome:
    """Play the villain's fight to its end, with a rested party and most of the lairs broken."""
    play, player = setup.begun(seed), PLAYERS[setup.bot]()
    world = play.state.present_world()
    for who in play.state.party:
        while who.level < min(_LEVEL_AT_THE_END, play.rules.characters.max_level):
            roster.level_up(play, who)
            while (choices := menus.choices(play))[0].kind == "learn":
                act(play, player.choose(play, choices).command)
    for faction in world.factions[:_LAIRS_BROKEN]:
        faction.broken_on = world.day
    for root in making.shuffled(play, world.villain.roots)[:undone]:
        root.undone = True
    play.state.met = prospects.the_villain(play)
    ended = act(play, "fight")
    for _ in range(_MOST_MOVES):
        if ended:
            is_won = ended.outcome in ("won", "routed")
            return Outcome("won" if is_won else "lost", {"villain_rounds": ended.rounds})
        ended = act(play, fight_move(play, menus.choices(play), hopeless=inf).command)
    return Outcome(None, {"villain_rounds": 0})
