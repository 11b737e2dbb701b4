"""A wound lands, unless Luck turns it aside."""

from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat.blows import spends_luck
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Character, Keep, Wound


def policy_of(play: Keep, chosen: str | None) -> str:
    return chosen or play.preferences.get("luck", "ask")


def suffer(play: Keep, wound: Wound, policy: str, cause: str = "") -> None:
    who = play.state.by_name[wound.who]
    if play.state.luck and _spends(play, who, wound, policy):
        ledger.spend_luck(play, who.name, wound.foe, cause or "negated a wound", wound.hp)
    else:
        ledger.lose_hp(play, who, wound.hp, wound.foe, cause)
        roster.die_if_ruled(play, who)


def _spends(play: Keep, who: Character, wound: Wound, policy: str) -> bool:
    if policy != "ask":
        return spends_luck(policy, wound.hp, who.hp)
    worst = "die" if play.rules.hp.at_zero == "dead" else "go down"
    fate = f"drop to {who.hp - wound.hp}" if wound.hp < who.hp else worst
    text = f"Spend 1 of {play.state.luck} Luck to spare {who.name} ({who.hp} hp, would {fate})?"
    play.state.wound = wound
    spends = play.confirm(f"luck {who.name} {wound.hp}", text)
    play.state.wound = None
    return spends
