"""Commands for a fight."""

from collections.abc import Mapping

from keeper.engine.args import Args, is_whole
from keeper.engine.commands import Source, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, take_all, tidy
from keeper.engine.phrases import listed, quoted
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import FOE_OPTIONS, combatants
from keeper.games.keep.rules.combat import attacks, defenses, fights, rounds
from keeper.games.keep.rules.combat.blows import POLICIES, SIDES
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.state import Character, Foe, FoesTurn, Keep, Weapon

_ATTACK: Mapping[str, Source] = {
    "with": lambda play: dict.fromkeys(
        [*(w.name for who in play.state.party for w in who.weapons), "torch"]
    ),
    "bonus": (),
}
_DEFEND: Mapping[str, Source] = {"target": parsing.characters, "bonus": (), "luck": POLICIES}
OUTCOMES = ("routed", "parley", "surrendered", "captured", "won", "lost", "fled", "ended")


@command(
    "fight",
    "[FOE] [swarm|single|big] [level= hp= ac= dr= damage= powers=] [and FOE ...]",
    options={**FOE_OPTIONS, **parsing.LUCK_OPTION},
    complete=lambda play: [*parsing.monsters(play), *parsing.KINDS],
    aliases=["f"],
    examples=["fight goblins", "fight 2 bugbears and ogre hp=4", "fight bog lurker big level=2"],
    takes_stat_block=True,
)
def fight(play: Keep, args: Args) -> None:
    """Start a fight, or bring reinforcements into this one.

    The plural of a minion is one swarm, which shares a pool of hit points. A foe that the bestiary
    lacks needs level= or ac=. With no foe named, you take on what you have just met.

    A foe may also be a stat block, typed or pasted from an old-school module.
    """
    if parsing.may_have_stat_block(args):
        from keeper.games.keep.commands import printed_foes

        args = printed_foes.for_fight(play, args)
    is_named = args.words or set(args.keys) & set(FOE_OPTIONS)
    policy = parsing.policy(play, args)
    arrivals = fights.begin(play, parsing.sightings(play, args) if is_named else [])
    rounds.open_with(play, arrivals, policy)


@command(
    "round",
    "[FOE] [with= target= bonus= luck=]",
    options={**_ATTACK, **_DEFEND},
    complete=combatants,
    aliases=["r"],
    examples=["r", "round goblins luck=save"],
)
def round_(play: Keep, args: Args) -> None:
    """Play a whole round: attack with everyone who has not acted, then defend."""
    _take_handful(play, args)
    policy, targets, bonus = parsing.policy(play, args), _targets(play, args), _bonus(args)
    _attack(play, args, may_pass=True)
    if play.state.fight:
        defenses.foes_attack(play, defenses.planned(play, (), targets, bonus), policy)


@command(
    "attack",
    "[WHO] [FOE] [with=WEAPON] [bonus=N] [again]",
    options=_ATTACK,
    complete=combatants,
    aliases=["a"],
    examples=["attack", "attack wren goblins bonus=1", "attack 3 1 5 3"],
)
def attack(play: Keep, args: Args) -> None:
    """Attack with everyone who has not acted, or with those you name.

    They go for the first foe still standing unless you name one. A second attack in a round needs
    the word again. Anyone can attack with=torch. Numbers at the end are your own to-hit dice, in
    party order.
    """
    _take_handful(play, args)
    _attack(play, args, may_pass=False)


@command(
    "defend",
    "[FOE ...] [target=WHO,...] [bonus=N] [luck=POLICY]",
    options={**_DEFEND, **FOE_OPTIONS},
    complete=lambda play: (
        [foe.name for foe in play.state.fight.standing]
        if play.state.fight
        else parsing.monsters(play)
    ),
    aliases=["d"],
    examples=["defend", "defend target=aldric,brenna luck=never", "defend 3 2 1 3"],
)
def defend(play: Keep, args: Args) -> None:
    """Play the foes' turn, which ends the round. Name foes, and only those attack.

    Everyone rolls once against a swarm; each other foe picks a target at random, or from target=.
    Outside a fight, name foes as you would for fight, and they strike first. Numbers at the end are
    your own defense dice.
    """
    _take_handful(play, args, check=bool(play.state.fight))
    if play.state.fight is None and (args.words or play.state.met):
        arrivals = fights.begin(play, parsing.sightings(play, args) if args.words else [])
        play.only_sides(SIDES)
        turn = _foes_turn(play, args, [])
        turn.powers[:0] = defenses.opening(play, arrivals, strikes=False).powers
    else:
        turn = _foes_turn(play, args, _acting(play, args))
    defenses.foes_attack(play, turn, parsing.policy(play, args))


@command("flee", "[target= bonus= luck=]", takes="words", options=_DEFEND)
def flee(play: Keep, args: Args) -> None:
    """Run. The foes get one last turn, and the downed are carried out."""
    _take_handful(play, args)
    named = _acting(play, args)
    if named and len(named) < len(play.state.present_fight().standing):
        raise KeeperError(f"To run from them all, type: flee. If they run: rout {args.text}")
    if named:
        play.warn(f"It is the party that runs. If you meant them: undo, then rout {args.text}")
    turn = _foes_turn(play, args, [])
    turn.fleeing = True
    defenses.foes_attack(play, turn, parsing.policy(play, args))


@command("rout", "FOE ...", complete=parsing.groups_of_foes, examples=["rout goblins"])
def rout(play: Keep, args: Args) -> None:
    """Let one foe or swarm leave. The fight goes on, if any are left."""
    present = play.state.present_fight()
    if not args.words and present.standing[1:]:
        raise KeeperError(f"Say who leaves, as in: rout {present.standing[0].name}")
    everyone = args.flag("all") or not args.words
    fights.rout(play, present.standing if everyone else parsing.named_foes(play, args.words))


@command("end", "[OUTCOME]", complete=OUTCOMES, examples=["end routed", "end parley"])
def end(play: Keep, args: Args) -> None:
    """End the fight some other way, with no parting blows.

    In a dungeon, end parley also settles things with a room's foes before any fight begins.
    """
    if play.state.fight is None and play.state.delve and args.text:
        return sites.come_to_terms(play, outcome_of(args.text))
    present = play.state.present_fight()
    names = [*parsing.groups_of_foes(play), *(foe.name for foe in present.foes)]
    if not candidates(args.text, OUTCOMES) and candidates(args.text, names):
        raise KeeperError(
            f"That is a foe, not an outcome. If only they leave: rout {args.text}. "
            "To end the whole fight: end routed"
        )
    return fights.finish(
        play, outcome_of(args.text or "ended"), present.round - (not present.acted)
    )


@command(
    "record",
    "FOE outcome=OUTCOME [luck=N] [rounds=N]",
    options={"outcome": OUTCOMES, "luck": (), "rounds": (), **FOE_OPTIONS},
    complete=parsing.monsters,
    examples=["record 2 bugbears outcome=won luck=1 rounds=3"],
)
def record(play: Keep, args: Args) -> None:
    """Log a fight that you played on paper. The Luck that it cost leaves the pool."""
    if not (outcome := args.get("outcome")):
        raise KeeperError("Say how it ended, as in: record goblins outcome=won")
    if args.get("hp"):
        play.warn("hp= is the foe's. For wounds that the party took, use: hurt WHO N luck=never")
    length, luck = args.number("rounds", 0, 9999), args.number("luck", 0, 9999) or 0
    fights.record_from_paper(play, parsing.sightings(play, args), outcome_of(outcome), length, luck)


def outcome_of(typed: str) -> str:
    """One of the usual outcomes, or the player's own word."""
    found = candidates(typed, OUTCOMES)
    return found[0] if len(found) == 1 else tidy(typed, "outcome").lower()


def _take_handful(play: Keep, args: Args, check: bool = True) -> None:
    play.handful.extend(args.trailing_numbers())
    if check:
        play.state.present_fight()
        play.only_sides(SIDES)


def _bonus(args: Args) -> int:
    return args.number("bonus", -99, 99) or 0


def _targets(play: Keep, args: Args) -> list[Character]:
    targets = take_all((args.get("target") or "").split(), play.state.by_name, "character")
    if targets and all(foe.kind == "swarm" for foe in play.state.present_fight().standing):
        play.warn("Everyone defends against a swarm, so target= made no difference.")
    return targets


def _foes_turn(play: Keep, args: Args, only: list[Foe]) -> FoesTurn:
    return defenses.planned(play, only, _targets(play, args), _bonus(args))


def _acting(play: Keep, args: Args) -> list[Foe]:
    play.state.present_fight()
    for key in args.keys:
        if key in FOE_OPTIONS:
            raise KeeperError(f"{key}= is for a new fight. Use edit, or fight for reinforcements.")
    return parsing.named_foes(play, [word for word in args.words if not is_whole(word)])


def _attack(play: Keep, args: Args, may_pass: bool) -> None:
    again, ready = args.flag("again"), attacks.yet_to_act(play.state)
    args.flag("all")
    parsing.check_not_beaten(play, args.words)
    named = take_all(args.words, combatants(play), "character or standing foe")
    foes = [each for each in named if isinstance(each, Foe)]
    attackers = [parsing.able(each) for each in named if isinstance(each, Character)]
    if foes[1:]:
        raise KeeperError(f"Attack one foe at a time, not {listed(foe.name for foe in foes)}.")
    for place, who in enumerate(attackers):
        if not again and (who not in ready or who in attackers[:place]):
            raise KeeperError(f"{who.name} has acted this round. For a second attack, add: again")
    attackers = attackers or (play.state.standing if again else ready)
    if not attackers and not may_pass:
        raise KeeperError("Everyone has acted. Type defend for the foes' turn, or attack again.")
    armed = _armed(play, attackers, args.get("with"))
    attacks.party_attacks(play, armed, foes[0] if foes else None, _bonus(args))


def _armed(
    play: Keep, attackers: list[Character], typed: str | None
) -> list[tuple[Character, Weapon | None]]:
    """Those who carry the weapon use it, for this attack only."""
    if typed is None:
        return [(who, None) for who in attackers]
    carried = dict.fromkeys(fold(weapon.name) for who in attackers for weapon in who.weapons)
    common = [name for name, kind in play.rules.items.items() if kind.anyone]
    if not candidates(typed, carried) and len(found := candidates(typed, common)) == 1:
        return [(who, Weapon(name=found[0])) for who in attackers]
    if len(found := candidates(typed, carried)) != 1:
        raise KeeperError(
            f"with= must be {listed(found or carried, 'or') or 'a weapon'}, not {quoted(typed)}. "
            "To carry more: edit WHO weapon=sword,bow"
        )
    return [
        (who, next((w for w in who.weapons if key_of(w.name) == key_of(found[0])), None))
        for who in attackers
    ]
