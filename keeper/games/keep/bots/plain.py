"""What `moves`, `hint`, `auto` and `simulate` do in Keep."""

from keeper.engine.args import Args
from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import percent
from keeper.engine.trials import Trial
from keeper.engine.words import quote
from keeper.gamekit.game import Move
from keeper.games.keep.bots import campaigns
from keeper.games.keep.bots.players import Careful
from keeper.games.keep.commands.odds import foes_in_question
from keeper.games.keep.menus import present
from keeper.games.keep.odds.forecast import forecast
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules.combat import attacks, foes, rounds, wounds
from keeper.games.keep.rules.combat.blows import POLICIES, SIDES, unasked
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.state import Keep

_WORTH_A_POINT = 0.02
"""How much likelier a win must become for the bot to spend Luck on a wound that downs nobody."""


def moves(play: Keep) -> list[Move]:
    if present.has_a_menu(play) or (play.rules.extras and play.state.fight):
        return [choice.move for choice in present.choices(play)]
    if (fight := play.state.fight) is None:
        return _between_fights(play)
    legal = [Move("round", "attack, then defend")]
    if attacks.yet_to_act(play.state):
        legal.append(Move("attack", f"at {fight.target().name}"))
        others = (
            foe
            for foe in fight.standing
            if foe is not fight.target() and foe.name not in play.state.by_name
        )
        legal += [Move(f"attack {quote(foe.name)}") for foe in others]
    return [*legal, Move("defend", "the foes' turn"), Move("flee", "after one more foes' turn")]


def _between_fights(play: Keep) -> list[Move]:
    """The most pressing comes first."""
    state, legal = play.state, []
    if not state.party:
        return [Move("add random", "roll someone up")]
    if state.bandages and any(who.hp < who.max_hp for who in state.party):
        legal.append(Move("bandage all"))
    if state.standing and state.met and state.met.foes:
        legal.append(Move("fight", state.met.text))
    if state.delve:
        site, room = sites.here(play)
        legal += [Move("loot")] if room.treasure and not room.foes else []
        won = site.done and state.mission
        legal += [Move("mission success", "the goal is won")] if won else []
        onward = [Move("explore")] if state.standing and len(site.found) < len(site.plan) else []
        home = [Move("visit", "go back to the Keep")]
        return legal + (home + onward if site.done else onward + home)
    if not state.standing:
        return [*legal, Move("visit", "go back to the Keep")]
    return [*legal, Move("dungeon", "go in") if state.mission else Move("mission start")]


def hint(play: Keep) -> Move:
    state, rules = play.state, play.rules
    policy = unasked(wounds.policy_of(play, None))
    if wound := state.wound:
        if wounds.is_grave(rules, wound, state.by_name[wound.who]):
            return Move("yes", f"It keeps {wound.who} standing.")
        if state.fight and not state.world:
            spent, kept = (forecast(rules, state, None, policy, a).win for a in ("always", "never"))
            if spent - kept > _WORTH_A_POINT:
                return Move("yes", f"You would win {percent(spent)}, not {percent(kept)}.")
        return Move("no", "The point is better kept for a wound that puts someone down.")
    if present.has_a_menu(play) and (state.world or not state.fight):
        return Careful().choose(play, present.choices(play)).move
    if state.fight is None:
        return moves(play)[0]
    found = forecast(rules, state, None, policy)
    about = f"Fought out, you win {percent(found.win)}, for about {found.luck_spent:.1f} Luck."
    return Move("round" if found.win >= 0.5 else "flee", about)


def auto(play: Keep, args: Args) -> Reply:
    play.state.present_fight()
    play.only_sides(SIDES)
    most = args.number("turns", 1, rounds.MOST_ROUNDS)
    rounds.fight_out(play, wounds.policy_of(play, args.choice("luck", POLICIES)), most)
    stuck = bool(play.state.fight) and rounds.stalemate(play)
    if stuck:
        play.warn("Stalemate: neither side can harm the other. Try flee, end or another target.")
    elif play.state.fight and not most:
        limit = rounds.most_rounds(play.rules)
        play.warn(f"Stopped after {limit:,} rounds. Type auto to go on.")
    return Reply({"stalemate": stuck})


def trials(play: Keep, args: Args) -> list[Trial]:
    if args.flag("world"):
        return campaigns.trials(play, args)
    if args.get("bot"):
        raise KeeperError("bot= is for whole campaigns, as in: simulate world bot=timid")
    new = foes_in_question(play, args)
    policy = unasked(wounds.policy_of(play, args.choice("luck", POLICIES)))
    label = foes.roll_call(new or play.state.present_fight().standing)
    return [Trial(label, Playout(play.rules, play.state, new, policy).trial)]
