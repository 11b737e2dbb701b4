"""`odds`: fight or flee, and spend or keep."""

from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import percent
from keeper.engine.trials import interval
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.games.keep.commands import parsing
from keeper.games.keep.odds.forecast import forecast
from keeper.games.keep.odds.position import Odds
from keeper.games.keep.rules.combat import fights, foes
from keeper.games.keep.rules.combat.blows import POLICIES, spends_luck, unasked
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.state import Foe, Keep, State

_CERTAIN = 1 - 1e-9


def foes_in_question(play: Keep, args: Args) -> list[Foe] | None:
    """Those named, or else just met, with no pool rolled. None means the present fight."""
    fights.check_ready(play.state)
    if args.words or parsing.foe_figures(args):
        named = [
            f
            for seen in parsing.sightings(args)
            for f in foes.mustered(play, seen, roll_pool=False)
        ]
        foes.check_room(len(named))
        return named
    if play.state.fight is None and play.state.met is None:
        raise KeeperError("There is no fight. Name some foes, as in: odds ogre and goblins")
    return None if play.state.fight else fights.just_met(play, roll_pool=False)


@command(
    "odds",
    "[FOE ...] [luck=POLICY]",
    role="read",
    options={"luck": POLICIES[1:], **parsing.FOE_OPTIONS},
    complete=parsing.monsters,
    aliases=["o"],
    examples=["odds troll hp=6", "odds ogre and goblins luck=never"],
)
def odds(play: Keep, args: Args) -> Reply:
    """Work out what this fight will cost, or what one against other foes would.

    It assumes plain rounds to the end, with Luck spent only to keep someone standing, unless
    luck= or set luck says otherwise. While a Luck
    question is open, it shows both answers side by side. It is exact unless it says otherwise.
    """
    state, new = play.state, foes_in_question(play, args)
    policy = unasked(policy_of(play, args.choice("luck", POLICIES)))
    against = foes.roll_call(new or state.present_fight().standing)
    if state.wound is None:
        found = forecast(play.rules, state, new, policy)
        title = Text([f"{against}: ", Styled(*verdict(found))], hang=2)
        return Reply(_data(found, state), [title, *_view(state, {"": found})])
    spent, kept = (forecast(play.rules, state, new, policy, how) for how in ("always", "never"))
    hp = state.by_name[state.wound.who].hp
    usual = spent if spends_luck(policy, state.wound.hp, hp) else kept
    data = _data(usual, state) | {"spend": _data(spent, state), "keep": _data(kept, state)}
    return Reply(data, _view(state, {"Spend it": spent, "Keep it": kept}))


def verdict(found: Odds) -> tuple[str, str]:
    """Most fights are won, so it speaks first of the price."""
    if found.stalemate > _CERTAIN:
        return "stalemate. Neither side can harm the other.", "dim"
    if found.win < 0.5:
        return "you will probably not win. Run.", "bad"
    if found.win < 0.9:
        return "deadly. You could lose everyone.", "bad"
    if found.nobody_down < 0.75:
        return "dangerous. Someone may well go down.", "bad"
    if found.luck_spent >= 1 or found.nobody_down < 0.95:
        return "you should win, at a price.", "luck"
    return "cheap. Expect scratches.", "good"


def _data(found: Odds, state: State) -> dict[str, Any]:
    keys = ("win", "nobody_down", "luck_spent", "hp_lost", "rounds", "stalemate", "samples")
    data = {key: getattr(found, key) for key in keys}
    data |= {"exact": not found.samples, "verdict": verdict(found)[0]}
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
        view.append(aside(f"Estimated from {each.samples:,} fights. {bounds}", 2))
    return view
