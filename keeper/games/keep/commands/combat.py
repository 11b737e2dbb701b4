"""Commands for a fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any

from keeper.engine import grammar
from keeper.engine.args import Args, is_whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, tidy, words_of
from keeper.engine.params import All, Group, Number, Param
from keeper.games.keep import params
from keeper.games.keep.bestiary.printed import PrintedFoes
from keeper.games.keep.commands import arrivals
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Weapon
from keeper.games.keep.module import walking
from keeper.games.keep.module.progress import progress_of
from keeper.games.keep.params import Bonus, NewFoes, OwnDice, Policy, PresentFoes
from keeper.games.keep.rules import areas, prisoners
from keeper.games.keep.rules.combat import attacks, defenses, fights, rounds, using
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import pack, spellbook

OUTCOMES = ("routed", "parley", "surrendered", "captured", "won", "lost", "fled", "ended")
_FILLERS = ("the", "at", "on", "with", "both", "everyone", "everybody")


def _weapons(play: KeepPlay) -> list[str]:
    return [*dict.fromkeys(each.name for who in play.state.party for each in who.weapons), "torch"]


def _characters(play: KeepPlay, args: Args) -> list[Character]:
    return args.pop_names(play.state.by_name, "character")


def _weapon(play: KeepPlay, args: Args) -> str | None:
    """Read the weapon after `with`. In `attack ogre with wren` there is none."""
    args.skip(*grammar.articles())
    said = " ".join(takewhile(lambda word: not grammar.is_link(word), args.words))
    first = said.replace(",", " and").partition(" and ")[0]
    is_someone = candidates(first, play.state.by_name) and not candidates(first, _weapons(play))
    if not said or is_someone:
        return None
    args.pop_words(len(said.split()))
    return said


@dataclass
class Aim:
    """Who attacks whom. The names may come in any order."""

    who: Annotated[Sequence[Character], Param("character", params.characters, several=True)] = ()
    foe: Annotated[Foe | None, Param("foe", params.combatants)] = None
    again: bool = False


def _aim(play: KeepPlay, args: Args) -> Aim:
    play.state.present_fight()
    again = bool(args.flag("again"))
    args.flag("all")
    names = params.combatants(play)
    fillers = [word for word in _FILLERS if not any(word in words_of(name) for name in names)]
    args.tokens = [token for token in args.tokens if not token.means(*fillers)]
    if not candidates(args.text, names):
        args.skip("the")
    params.check_not_beaten(play, args.words)
    params.spell_out_foes(play, args)
    named = args.pop_names(params.combatants(play), "character or standing foe")
    foes = [each for each in named if isinstance(each, Foe)]
    attackers = [params.able(each) for each in named if isinstance(each, Character)]
    if foes[1:]:
        raise KeeperError(f"Attack one foe at a time, not {listed(foe.name for foe in foes)}.")
    return Aim(attackers, foes[0] if foes else None, again)


Aiming = Annotated[Aim, Group(Aim, read=_aim)]
With = Annotated[str | None, Param("item", _weapons, usage="WEAPON").marked(("with",), _weapon)]
Targets = Annotated[
    Sequence[Character],
    Param("character", params.characters, read=_characters, usage="WHO", several=True),
]


@command(
    "fight",
    aliases=["f"],
    examples=["fight goblins", "fight 2 bugbears and ogre hp=4", "fight bog lurker big level=2"],
)
def fight(play: KeepPlay, foes: PrintedFoes, *, luck: Policy = None) -> None:
    """Start a fight, or bring reinforcements into this one.

    The plural of a minion is one swarm, which shares a pool of hit points. A foe that the bestiary
    lacks needs level= or ac=. With no foe named, you take on what you have just met.

    A foe may also be a stat block, typed or pasted from an old-school module.
    """
    rounds.open_with(play, arrivals.begin(play, foes), policy_of(play, luck))


@command("round", aliases=["r"], examples=["r", "round goblins luck=save"])
def round_(
    play: KeepPlay,
    aim: Aiming,
    faces: OwnDice = (),
    *,
    with_: With = None,
    target: Targets = (),
    bonus: Bonus = 0,
    luck: Policy = None,
) -> None:
    """Play a whole round: attack with everyone who has not acted, then defend."""
    _take_handful(play, faces)
    _warn_of_swarms(play, target)
    _attack(play, aim, with_, bonus, may_pass=True)
    if play.state.fight:
        defenses.foes_attack(play, defenses.planned(play, (), target, bonus), policy_of(play, luck))


@command(
    "attack", aliases=["a"], examples=["attack", "attack wren goblins bonus=1", "attack 3 1 5 3"]
)
def attack(
    play: KeepPlay, aim: Aiming, faces: OwnDice = (), *, with_: With = None, bonus: Bonus = 0
) -> None:
    """Attack with everyone who has not acted, or with those you name.

    They go for the first foe still standing unless you name one. A second attack in a round needs
    the word again. Anyone can attack with=torch. Numbers at the end are your own to-hit dice, in
    party order.
    """
    _take_handful(play, faces)
    _attack(play, aim, with_, bonus, may_pass=False)


class _Attackers(params.Sightings):
    """Foes of this fight, or outside one, foes from the bestiary."""

    def value(self, play: KeepPlay, args: Args) -> list[Any]:
        if play.state.fight is None:
            return super().value(play, args) if args.words else []
        if figures := [key for key in args.keys if key in params.FOE_OPTIONS]:
            raise KeeperError(
                f"{figures[0]}= is for a new fight. Use edit, or fight for reinforcements."
            )
        args.tokens = [token for token in args.tokens if token.key or not is_whole(token.text)]
        return params.named_foes(play, args)


@command(
    "defend",
    aliases=["d"],
    examples=["defend", "defend target=aldric,brenna luck=never", "defend 3 2 1 3"],
)
def defend(
    play: KeepPlay,
    foes: Annotated[list[Any], _Attackers()],
    faces: OwnDice = (),
    *,
    target: Targets = (),
    bonus: Bonus = 0,
    luck: Policy = None,
) -> None:
    """Play the foes' turn, which ends the round. Name foes, and only those attack.

    Everyone rolls once against a swarm; each other foe picks a target at random, or from target=.
    Outside a fight, name foes as you would for fight, and they strike first. Numbers at the end are
    your own defense dice.
    """
    is_ambush = play.state.fight is None and bool(foes or play.state.met)
    play.handful.extend(faces)
    ambushers = arrivals.begin(play, foes) if is_ambush else []
    _take_handful(play, ())
    _warn_of_swarms(play, target)
    turn = defenses.planned(play, () if is_ambush else foes, target, bonus)
    turn.powers[:0] = defenses.opening(play, ambushers, strikes=False).powers
    defenses.foes_attack(play, turn, policy_of(play, luck))


@command("flee")
def flee(
    play: KeepPlay,
    foes: PresentFoes = (),
    faces: OwnDice = (),
    *,
    target: Targets = (),
    bonus: Bonus = 0,
    luck: Policy = None,
) -> None:
    """Run. The foes get one last turn, and the downed are carried out."""
    _take_handful(play, faces)
    instead = "rout " + " ".join(foe.name.lower() for foe in foes)
    if foes and len(foes) < len(play.state.present_fight().standing):
        raise KeeperError(f"To run from them all, type: flee. If they run: {instead}")
    if foes:
        play.warn(f"It is the party that runs. If you meant them: undo, then {instead}")
    _warn_of_swarms(play, target)
    turn = defenses.planned(play, (), target, bonus)
    turn.fleeing = True
    defenses.foes_attack(play, turn, policy_of(play, luck))


@command("rout", examples=["rout goblins"])
def rout(
    play: KeepPlay, foes: PresentFoes = (), surrender: bool = False, *, everyone: All = False
) -> None:
    """Let one foe or swarm leave, or surrender to you. The fight goes on, if any are left."""
    standing = play.state.present_fight().standing
    if not foes and not everyone and standing[1:]:
        raise KeeperError(f"Say who leaves, as in: rout {standing[0].name}")
    leaving = standing if everyone or not foes else foes
    if surrender:
        prisoners.take(play, leaving)
    fights.rout(play, leaving, surrender)


@command("end", examples=["end routed", "end parley"])
def end(play: KeepPlay, outcome: Annotated[str, Param("choice", OUTCOMES)] = "") -> None:
    """End the fight some other way, with no parting blows.

    In a dungeon or a module, end parley also settles things with a room's foes before a fight.
    After end surrender, the foes who are left are your prisoners.
    """
    if play.state.fight is None and play.state.delve and outcome:
        return areas.come_to_terms(play, outcome_of(outcome))
    if play.state.fight is None and play.state.module and outcome:
        return walking.come_to_terms(progress_of(play), outcome_of(outcome))
    present = play.state.present_fight()
    names = [*params.groups_of_foes(play), *(foe.name for foe in present.foes)]
    if not candidates(outcome, OUTCOMES) and candidates(outcome, names):
        raise KeeperError(
            f"That is a foe, not an outcome. If only they leave: rout {outcome}. "
            "To end the whole fight: end routed"
        )
    outcome = outcome_of(outcome or "ended")
    if outcome in ("surrendered", "captured"):
        prisoners.take(play, present.standing)
    return fights.finish(play, outcome, present.round - (not present.acted))


@command("record", examples=["record 2 bugbears outcome=won luck=1 rounds=3"])
def record(
    play: KeepPlay,
    foes: NewFoes,
    *,
    outcome: Annotated[str, Param("choice", OUTCOMES)],
    luck: Annotated[int, Number(0, 9999)] = 0,
    rounds: Annotated[int | None, Number(0, 9999)] = None,
) -> None:
    """Log a fight that you played on paper. The Luck that it cost leaves the pool."""
    if not foes:
        raise KeeperError("Name the foe, as in: record goblins outcome=won")
    if any("hp" in each.figures for each in foes):
        play.warn("hp= is the foe's. For wounds that the party took, use: hurt WHO N luck=never")
    fights.record_from_paper(play, foes, outcome_of(outcome), rounds, luck)


def outcome_of(typed: str) -> str:
    """Read one of the usual outcomes, or the player's own word."""
    found = candidates(typed, OUTCOMES)
    return found[0] if len(found) == 1 else tidy(typed, "outcome").lower()


def _take_handful(play: KeepPlay, faces: Sequence[str]) -> None:
    play.handful.extend(faces)
    play.state.present_fight()
    play.only_sides(SIDES)


def _warn_of_swarms(play: KeepPlay, targets: Sequence[Character]) -> None:
    if targets and all(foe.kind == "swarm" for foe in play.state.present_fight().standing):
        play.warn("Everyone defends against a swarm, so target= made no difference.")


def _attack(play: KeepPlay, aim: Aim, weapon: str | None, bonus: int, may_pass: bool) -> None:
    ready = attacks.yet_to_act(play.state)
    for place, who in enumerate(aim.who):
        if who.bearer:
            raise KeeperError(f"{who.name} was hired to carry things, and does not attack.")
        if not aim.again and (who not in ready or who in aim.who[:place]):
            raise KeeperError(f"{who.name} has acted this round. For a second attack, add: again")
    fighters = [who for who in play.state.standing if not who.bearer]
    attackers = list(aim.who) or (fighters if aim.again else ready)
    if not attackers and not may_pass:
        raise KeeperError("Everyone has acted. Type defend for the foes' turn, or attack again.")
    attacks.party_attacks(play, _armed(play, attackers, weapon), aim.foe, bonus)


def _armed(
    play: KeepPlay, attackers: list[Character], typed: str | None
) -> list[tuple[Character, Weapon | None]]:
    """Pair each attacker with the named weapon, if they carry it, for this attack only."""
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


@command("auto")
def auto(
    play: KeepPlay,
    *,
    turns: Annotated[int | None, Number(1, rounds.MOST_ROUNDS)] = None,
    luck: Policy = None,
) -> Reply:
    """Let the bot play, to the end of the fight, or for N rounds.

    It uses no spell or item. Luck is spent only to keep someone standing, unless luck= or set luck
    says otherwise.
    """
    play.state.present_fight()
    play.only_sides(SIDES)
    rounds.fight_out(play, policy_of(play, luck), turns)
    stuck = bool(play.state.fight) and rounds.stalemate(play)
    if stuck:
        play.warn("Stalemate: neither side can harm the other. Try flee, end or another target.")
    elif play.state.fight and not turns:
        limit = rounds.most_rounds(play.rules)
        play.warn(f"Stopped after {limit:,} rounds. Type auto to go on.")
    elif play.state.world and not play.state.standing and (unused := _unused(play)):
        play.warn(f"auto uses no spell or item, and left {listed(unused)}. To retry: undo")
    return Reply({"stalemate": stuck})


def _unused(play: KeepPlay) -> list[str]:
    """List the casts and the items that the party could have spent in a fight."""
    casts = sum(spellbook.casts_left(play.rules, who) for who in play.state.party)
    found = [counted(casts, "cast")] if casts else []
    items = [item for item, _ in pack.everything(play.state)]
    if usable := sum(i.count for i in items if i.used < using.kind_of(play, i.name).uses):
        found.append(counted(usable, "item"))
    return found
