"""The numbered lists: ways to place a roll, and ways to put cards back."""

from keeper.engine.english import counted, listed
from keeper.engine.moves import Move
from keeper.games.crawler.bot import spells, weapons
from keeper.games.crawler.bot.sight import Pip, Pips, Plan, Sight, worth
from keeper.games.crawler.commands.parsing import Hand
from keeper.games.crawler.rules import placing, throwing
from keeper.games.crawler.rules.legality import Aim, filled_in, total_of
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Die, Peek, Roll

_LISTED = 5
_AMOUNTS = {"stun": "stuns {}", "invisibility": "hides from {}"}
_AMOUNTS |= dict.fromkeys(("heal", "recuperate"), "regains up to {}")


def stackings(run: Crawl, rules: Rules, peek: Peek) -> list[Move]:
    def liking(name: str) -> float:
        if peek.deck == "treasure":
            effect = rules.treasures[name].effect(run.hero)
            return (
                (9 if effect.mirror or effect.gaze_guard else 0)
                + (5 if effect.weapon else 0)
                - bool(effect.coin)
            )
        card = rules.card(name)
        toil = sum(m.count * worth(value) for m in card.monsters for value in m.stats.values())
        return card.treasure - toil - card.trap / 2 - card.entry

    seen = run.decks[peek.deck].top[: peek.cards]
    *kept, worst = sorted(range(len(seen)), key=lambda at: -liking(seen[at]))
    order = " ".join(str(at + 1) for at in kept)
    about = f"{', '.join(seen[at] for at in kept)}; discard {seen[worst]}".removeprefix("; ")
    return [
        Move("stack", f"stack {order} discard={worst + 1}".replace("  ", " "), about),
        Move("stack", "stack", "as they are"),
    ]


def pip_of(die: Die) -> Pip:
    return Pip(die.face, bool(die.home), die.focused)


def placings(run: Crawl, rules: Rules, roll: Roll) -> list[Move]:
    """The best first."""
    lowest = min(roll.dice, key=lambda die: die.face)
    means = throwing.rerolls(run, rules, 1)
    again = [
        Move(
            "reroll",
            f"reroll {Hand(roll.dice).name(lowest)}",
            "free" if means is True else "flips the Foot",
            subject=lowest,
        )
    ]
    again = again if means else []
    if run.room.traps or roll.spell == "prescience":
        stands = [Move("pass", "pass", "let it stand")]
        return again + stands if means is True else stands + again
    sight, joining = Sight(run, rules), placing.joinable(run, roll)
    hand = tuple(map(pip_of, (*roll.dice, *joining)))
    found = weapons.planner(roll.weapon, sight)(hand) if roll.weapon else []
    found += spells.planner(roll.spell, sight)(hand) if roll.spell else []
    found.sort(key=lambda plan: -plan.value)
    best: dict[object, Plan] = {}
    for plan in found:  # of plans that do the same to the monsters, only the cheapest
        effect = frozenset(step[1:] for step in plan.steps), plan.kills
        best.setdefault((effect, plan.lost if roll.spell else 0), plan)
    shown = [plan for at, plan in enumerate(best.values()) if at < _LISTED or not plan.steps]
    shown += [shown[0]._replace(focus=())] if shown[0].focus else []
    results = [_result(run, roll, hand, plan) for plan in shown]
    moves = [
        Move(
            "place",
            _written(roll, joining, plan),
            _told(run, rules, roll, plan),
            subject=plan,
            repeats=results[at] in results[:at],
        )
        for at, plan in enumerate(shown)
    ]
    dire = not found[0].steps and found[0].damage >= 4
    first = (means is True and lowest.face <= 2 and not found[0].kills) or dire
    return again + moves if first else moves + again


def _result(run: Crawl, roll: Roll, hand: Pips, plan: Plan) -> object:
    """What a plan leaves on the table, without telling like monsters or like dice apart."""
    covered = {(number, stat) for _, number, stat in plan.steps}
    standing = sorted(
        (m.card, m.name, [stat for stat in m.open if (m.number, stat) not in covered])
        for m in run.room.living
        if m.number not in plan.kills
    )
    used = [hand[place] for dice, _, _ in plan.steps for place in dice]
    dice = (
        sum(pip.own for pip in used),
        sorted(pip for pip in used if pip.focused),
        sorted(hand[place] for place in plan.focus),
    )
    return plan.steps if roll.spell else standing, dice, plan.damage, plan.lost


def _written(roll: Roll, joining: list[Die], plan: Plan) -> str:
    faces = plan.split or [die.face for die in roll.dice]
    dice = [
        d.model_copy(update={"face": f}) for d, f in zip(roll.dice, faces, strict=False)
    ] + joining
    hand, words = Hand(dice), []
    for places, number, stat in plan.steps:
        target = f":{number}{(stat or '')[:1].lower()}" if number else ""
        words.append("+".join(hand.name(dice[place]) for place in places) + target)
    hand.left = [die for die in hand.left if not die.focused]
    kept = ["focus", *(hand.name(dice[place]) for place in plan.focus)] if plan.focus else []
    shares = [f"split={','.join(map(str, plan.split))}"] if plan.split else []
    return " ".join(["place", *words, *kept, *shares] if words else kept or ["pass"])


def _told(run: Crawl, rules: Rules, roll: Roll, plan: Plan) -> str:
    killed = [str(monster) for monster in run.room.living if monster.number in plan.kills]
    parts = [f"kills {listed(killed, most=2)}"] if killed else []
    if plan.steps and roll.spell:
        (places, number, _), hand = plan.steps[0], (*roll.dice, *placing.joinable(run, roll))
        aim = Aim(
            [hand[at] for at in places], [(m, None) for m in run.room.living if m.number == number]
        )
        if roll.spell in _AMOUNTS:
            parts.append(_AMOUNTS[roll.spell].format(total_of(aim.dice)))
        elif run.advanced:  # the plain list is data that scripts may compare
            hit = filled_in(run, rules, roll, aim).targets
            covers = [f"{m.number}{s}".lower() for m, s in hit if m.number not in plan.kills]
            parts += [f"covers {' '.join(covers)}"] if covers else []
    calm = run.warming_up or run.room.defeated
    parts += ["fails"] if not plan.steps and not calm else []
    parts += [f"{plan.damage} Damage"] if plan.damage else []
    parts += [f"loses {counted(plan.lost, 'die', 'dice')}"] if plan.lost else []
    return ", ".join(parts + (["free"] if not plan.damage and not plan.lost else []))
