"""The classes and abilities in words, with the numbers of the rules in force."""

from fractions import Fraction

from keeper.games.dive.rules.schema import Rules

_TYPED = {"substitution": "swap elf dwarf", "toss": "toss golem", "necromancy": "raise elf"}
_TYPED["advance"] = "advance d3 orc e3"


def _part(share: float) -> str:
    return str(Fraction(share).limit_denominator(20))


def classes(rules: Rules) -> dict[str, str]:
    least, *wider = sorted(rules.spellbinder.blasts, key=lambda blast: blast.roll)
    shield, cleric, magi = rules.shield, rules.cleric, rules.magi
    blast = f"{least.damage} to all within {least.radius}, friends too"
    if wider:
        blast += f"; more on {wider[0].roll}+"
    strong = f"{_part(shield.strong_reflects)}{' and takes none' if shield.strong_blocks else ''}"
    return {
        "spellbinder": blast,
        "marksman": f"two targets, {_part(rules.marksman.share)} damage each",
        "brute": f"x{rules.brute.multiplier:g} damage, takes {_part(rules.brute.recoil)} of it",
        "magi": f"{magi.damage} along a line of {magi.length}, unless they roll {magi.save_on}+",
        "shield": f"returns {_part(shield.reflects)} of a blow; on {shield.strong_on}+, {strong}",
        "cleric": f"when attacked, heals neighbors {cleric.heals}, or itself on {cleric.self_on}+",
    }


def gifts(rules: Rules) -> dict[str, str]:
    """Say what each ability does."""
    numbers = rules.abilities
    whom = "characters of either side" if numbers.swap_enemies else "of yours"
    return {
        "knell": f"on a d10 of {numbers.knell_on} or less, die and share out your HP",
        "substitution": f"any two {whom} trade places",
        "toss": "trade weapons with a neighbor",
        "necromancy": f"on a d10 of {numbers.necromancy_on}+, it is back at half HP",
        "firewall": f"{numbers.firewall_squares} squares that stop walks and attacks",
        "advance": "move two, and attack with neither",
    }


def abilities(rules: Rules) -> dict[str, str]:
    """Say the same, each after what to type."""
    return {name: f"{_TYPED.get(name, name)}: {text}" for name, text in gifts(rules).items()}
