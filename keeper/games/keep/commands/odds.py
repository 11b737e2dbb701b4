"""`odds`: fight or flee, and spend or keep."""

from math import ceil
from typing import Any

from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed, percent
from keeper.engine.errors import KeeperError
from keeper.engine.trials import interval
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.games.keep.bestiary.printed import PrintedFoes
from keeper.games.keep.model.state import Foe, KeepPlay, State
from keeper.games.keep.odds import options, rough
from keeper.games.keep.odds.forecast import forecast
from keeper.games.keep.odds.position import Odds
from keeper.games.keep.params import Policy
from keeper.games.keep.rules.combat import fights, foes, wounds
from keeper.games.keep.rules.combat.foes import Sighting
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.d6 import unasked

_CERTAIN = 1 - 1e-9
_SPENDING = {
    "save": "Luck only to stay standing",
    "always": "Luck on every wound",
    "never": "no Luck spent",
}


def foes_in_question(play: KeepPlay, sightings: list[Sighting]) -> list[Foe] | None:
    """Give the foes named, or else just met, with no pool rolled. None is the present fight."""
    fights.require_fighters(play.state)
    if sightings:
        named = [f for seen in sightings for f in foes.mustered(play, seen, roll_pool=False)]
        foes.check_foe_limit(len(named))
        return named
    if play.state.fight is None and play.state.met is None:
        raise KeeperError("There is no fight. Name some foes, as in: odds ogre and goblins")
    return None if play.state.fight else fights.foes_just_met(play, roll_pool=False)


@command(
    "odds",
    role="read",
    aliases=["o"],
    examples=["odds troll hp=6", "odds ogre and goblins luck=never"],
)
def odds(play: KeepPlay, named: PrintedFoes, *, luck: Policy = None) -> Reply:
    """Work out what this fight will cost, or what one against other foes would.

    It assumes plain rounds to the end, with Luck spent only to keep someone standing, unless
    luck= or set luck says otherwise. While a Luck question is open, it shows both answers side by
    side. It is exact where it can be; otherwise it plays the fight many times, and says so.
    """
    state, new = play.state, foes_in_question(play, named)
    policy = unasked(policy_of(play, luck))
    against = foes.roll_call(new or state.present_fight().standing)
    if state.wound is None:
        found = forecast(play.rules, state, new, policy)
        title = Text([f"{against}: ", Styled(*verdict(found, state))], hang=2)
        return Reply(_data(found, state), [title, *_view(state, {"": found}), _assumed(policy)])
    spent, kept = (forecast(play.rules, state, new, policy, how) for how in ("always", "never"))
    is_grave = wounds.is_grave(play.rules, state.wound, state.by_name[state.wound.who])
    usual = spent if policy == "always" or (policy == "save" and is_grave) else kept
    data = _data(usual, state) | {"spend": _data(spent, state), "keep": _data(kept, state)}
    return Reply(data, _view(state, {"Spend it": spent, "Keep it": kept}))


@command(
    "odds options",
    role="read",
    aliases=["o options", "options"],
    examples=["odds options ogre and goblins"],
)
def odds_options(play: KeepPlay, named: PrintedFoes, *, luck: Policy = None) -> Reply:
    """Compare each thing that the party could do now: fight on, a spell, an item, a target, flee.

    Each is followed by plain rounds to the end. The best chance to win comes first, but within 2
    points the cheapest is best.
    """
    if play.state.wound or play.state.foes_turn:
        raise KeeperError("Answer the question first. To weigh both answers: odds")
    new = foes_in_question(play, named)
    policy = unasked(policy_of(play, luck))
    ranked = options.ranked(play, new, policy)
    rows = [
        {"command": option.command, "uses": option.uses or None} | _data(found, play.state)
        for option, found in ranked
    ]
    cells: list[tuple[Line, ...]] = [
        (
            Styled(option.command, "command"),
            *(f"{percent(chance):>6}" for chance in (found.win, found.nobody_down)),
            f"{found.luck_spent:4.1f}",
            option.uses,
        )
        for option, found in ranked
    ]
    view: list[Block] = [Table(("Best first", "   Win", "All up", "Luck", "Uses"), cells)]
    if max(found.win for _, found in ranked) < 0.5:
        view.append(Text(Styled("Nothing here is likely to win. Run.", "bad")))
    good_to = counted(ceil(100 * max(_margin(found) for _, found in ranked)), "point")
    notes = (
        f"All up: nobody goes down. Good to {good_to}. Within 2 of the best win, cheap is best.",
        f"Then plain rounds, and {_SPENDING[policy]}.",
    )
    return Reply({"rows": rows}, [*view, *map(aside, notes)])


def _margin(found: Odds) -> float:
    if not found.samples:
        return 0
    low, high = interval(found.win * found.samples, found.samples)
    return (high - low) / 2


def _assumed(policy: str) -> Text:
    return aside(f"It assumes plain rounds, no spell or item, and {_SPENDING[policy]}.", 2)


def verdict(found: Odds, state: State) -> tuple[str, str]:
    """Judge the odds, with a style. Most fights are won, so it speaks first of the price."""
    if found.stalemate > _CERTAIN:
        return "stalemate. Neither side can harm the other.", "dim"
    if state.world:
        is_bloody = found.nobody_down < 0.75
        style = "bad" if found.win < 0.9 else "notice" if is_bloody else "good"
        warning = " Someone may well go down." if is_bloody else ""
        return f"{rough.label(found.win)}.{warning}", style
    if found.win < 0.5:
        return "you will probably not win. Run.", "bad"
    if found.win < 0.9:
        return "deadly. You could lose everyone.", "bad"
    if found.nobody_down < 0.75:
        return "dangerous. Someone may well go down.", "bad"
    if found.luck_spent >= 1 or found.nobody_down < 0.95:
        return "you should win, at a price.", "notice"
    return "cheap. Expect scratches.", "good"


def _data(found: Odds, state: State) -> dict[str, Any]:
    keys = ("win", "nobody_down", "luck_spent", "hp_lost", "rounds", "stalemate", "samples")
    data = {key: getattr(found, key) for key in keys}
    data |= {"exact": not found.samples, "verdict": verdict(found, state)[0]}
    data["down"] = {who.name: p for who, p in zip(state.standing, found.down, strict=True)}
    if found.samples:
        data["interval"] = list(interval(found.win * found.samples, found.samples))
    return data


def _view(state: State, futures: dict[str, Odds]) -> list[Block]:
    found = list(futures.values())
    if all(each.stalemate > _CERTAIN for each in found) and not found[1:]:
        return []
    rows: list[tuple[Line, ...]] = [
        (f"Luck spent, of {state.luck}", *(f"{each.luck_spent:.1f}" for each in found)),
        ("hp lost", *(f"{each.hp_lost:.1f}" for each in found)),
        ("Rounds", *(f"{each.rounds:.1f}" for each in found)),
        ("Nobody goes down", *(percent(each.nobody_down) for each in found)),
    ]
    rows += [
        (
            Styled(f"  {who.name} does", "dim"),
            *(Styled(percent(each.down[at]), "dim") for each in found),
        )
        for at, who in enumerate(state.standing)
    ]
    if not (state.foes_turn and state.foes_turn.fleeing):
        rows.append(("You win", *(Styled(percent(each.win), "strong") for each in found)))
    if any(each.stalemate > 0.001 for each in found):
        rows.append(("Stalemate", *(percent(each.stalemate) for each in found)))
    view: list[Block] = [Table(("", *futures) if found[1:] else (), rows, 2)]
    for each in (each for each in found if each.samples):
        low, high = interval(each.win * each.samples, each.samples)
        bounds = f"To win: {low:.1%} to {high:.1%} (95% interval)."
        why = f", for {listed(each.sampled_for, most=3)}" if each.sampled_for else ""
        view.append(aside(f"Estimated from {each.samples:,} fights{why}. {bounds}", 2))
    return view
