"""What `moves` and `hint` say in Keep."""

from keeper.engine.english import percent
from keeper.engine.moves import Move
from keeper.engine.words import quote
from keeper.gamekit.context import Context
from keeper.games.keep import menus
from keeper.games.keep.delving.bot import Delver
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.module import bot as module_bot
from keeper.games.keep.module.progress import is_running, progress_of
from keeper.games.keep.odds.forecast import forecast
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.combat import attacks, wounds
from keeper.games.keep.rules.d6 import unasked
from keeper.games.keep.world.bots import Careful

_WORTH_A_POINT = 0.02
"""How much likelier a win must become for the bot to spend Luck on a wound that downs nobody."""


def moves(play: KeepPlay) -> list[Move]:
    if menus.has_a_menu(play) or (play.rules.extras and play.state.fight):
        return menus.choices(play)
    if (fight := play.state.fight) is None:
        return _between_fights(play)
    legal = [Move("round", "round", "attack, then defend")]
    if attacks.yet_to_act(play.state):
        legal.append(Move("attack", "attack", f"at {fight.target().name}"))
        named = (foe for foe in fight.standing if foe.name not in play.state.by_name)
        others = (foe for foe in named if foe is not fight.target())
        legal += [
            Move("target", f"attack {quote(foe.name)}", words=f"Attack {foe.name}")
            for foe in others
        ]
    legal.append(Move("defend", "defend", "the foes' turn"))
    return [*legal, Move("flee", "flee", "after one more foes' turn")]


def _between_fights(play: KeepPlay) -> list[Move]:
    """List the moves outside a fight. The most pressing comes first."""
    state, legal = play.state, []
    if not state.party:
        return [Move("recruit", "add random", "roll someone up")]
    if state.bandages and any(who.hp < who.max_hp for who in state.party):
        legal.append(Move("bandage", "bandage all"))
    if state.standing and state.met and state.met.foes:
        legal.append(Move("fight", "fight", state.met.text))
    if state.delve:
        site, room = areas.here(play)
        legal += [Move("chore", "loot")] if room.treasure and not room.foes else []
        won = site.done and state.mission
        legal += [Move("chore", "mission success", "the goal is won")] if won else []
        has_more = state.standing and len(site.found) < len(site.plan)
        onward = [Move("way", "explore")] if has_more else []
        home = [Move("home", "visit", "go back to the Keep")]
        return legal + (home + onward if site.done else onward + home)
    if not state.standing:
        return [*legal, Move("home", "visit", "go back to the Keep")]
    return [
        *legal,
        Move("enter", "dungeon", "go in") if state.mission else Move("mission", "mission start"),
    ]


def hint(play: KeepPlay) -> Move | None:
    state, rules = play.state, play.rules
    policy = unasked(wounds.policy_of(play, None))
    if wound := state.wound:
        if wounds.is_grave(rules, wound, state.by_name[wound.who]):
            return Move("answer", "yes", f"It keeps {wound.who} standing.")
        if state.fight and not state.world:
            spent, kept = (forecast(rules, state, None, policy, a).win for a in ("always", "never"))
            if spent - kept > _WORTH_A_POINT:
                return Move(
                    "answer", "yes", f"You would win {percent(spent)}, not {percent(kept)}."
                )
        return Move("answer", "no", "The point is better kept for a wound that puts someone down.")
    if isinstance(play, Context) and play.question:
        return Move("answer", "no", "It would spoil the story.")
    if is_running(play) and not state.fight:
        return module_bot.choose(progress_of(play), menus.choices(play))
    if is_running(play) and rules.extras:
        return Delver().choose(play, menus.choices(play))
    if menus.has_a_menu(play) and (state.world or not state.fight):
        return Careful().choose(play, menus.choices(play))
    if state.fight is None:
        return moves(play)[0]
    found = forecast(rules, state, None, policy)
    about = f"Fought out, you win {percent(found.win)}, for about {found.luck_spent:.1f} Luck."
    verb = "round" if found.win >= 0.5 else "flee"
    return Move(verb, verb, about)
