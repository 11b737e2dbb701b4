"""Between fights: bandages, the Keep, missions and checks."""

from keeper.engine import rolling
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME
from keeper.engine.phrases import capitalized, counted, listed, sentence, shortened
from keeper.engine.view import Text, aside
from keeper.games.keep.rules import encounters, ledger, rolls, sheet
from keeper.games.keep.rules.blows import SIDES
from keeper.games.keep.rules.numbers import at_level
from keeper.games.keep.rules.state import Character, Keep, Mission


def bandage(play: Keep, patients: list[Character], until_well: bool = False) -> None:
    """When there are too few to go round, the worst hurt come first."""
    state = play.state
    state.at_peace("bandage")
    if not (hurt := [who for who in patients if who.hp < who.max_hp]):
        whom = f"{patients[0].name} is not" if len(patients) == 1 else "Nobody is"
        raise KeeperError(f"{whom} hurt, so no bandage is spent.")
    if not state.bandages:
        raise KeeperError("There are no bandages left. A visit to the Keep brings more.")
    used = 0
    while hurt and used < state.bandages:
        who = min(hurt, key=lambda each: each.hp)
        ledger.restore_hp(play, who, play.rules.bandages.heal, "is bandaged")
        used += 1
        if who.hp == who.max_hp or not until_well:
            hurt.remove(who)
    ledger.change_bandages(play, -used, f"{used} used,")
    if hurt:
        play.warn(f"The bandages ran out with {listed(who.name for who in hurt)} still hurt.")


def visit(play: Keep) -> None:
    play.state.at_peace("visit the Keep")
    play.state.delve = play.state.met = None
    play.record("visit", "The party returns to the Keep.", style="strong")
    for who in play.state.party:
        if who.hp < who.max_hp:
            ledger.restore_hp(play, who, who.max_hp, "rests")
    expression = play.rules.bandages.per_visit
    gained = max(0, rolling.roll(play, expression, "bandages").total)
    ledger.change_bandages(play, gained, f"{counted(gained, 'new bandage')} ({expression}),")


def check_no_mission(play: Keep) -> None:
    if mission := play.state.mission:
        raise KeeperError(
            f"Mission {mission.number} is still open. End it with mission success or mission fail."
        )


def start_mission(play: Keep, title: str) -> None:
    """With no title, someone at the Keep has work for the party."""
    check_no_mission(play)
    play.state.missions += 1
    mission = play.state.mission = Mission(number=play.state.missions, title=title)
    briefing = "" if title else _roll_mission(play, mission)
    text = f"Mission {mission.number}: {mission.title}"
    play.record("mission", text, ref=mission.number, style="strong", title=mission.title)
    if briefing:
        view = [Text(briefing, 2), aside("Type wander for the road, and dungeon to arrive.", 2)]
        play.record("briefing", briefing, view=view)


def _roll_mission(play: Keep, mission: Mission) -> str:
    tables = encounters.library(play)
    mission.goal = tables.text("Mission").rstrip(".")
    for _ in range(10):  # a site that has been dug already has another goal
        mission.site = shortened(tables.text("Site"), LONGEST_NAME)
        if not play.shelf.get("site", mission.site):
            break
    mission.title = f"{mission.goal}, at {mission.site}"
    mission.reward = max(0, rolling.roll(play, play.rules.dungeon.reward, "reward").total)
    patron, catch = tables.text("Patron"), tables.text("Complication")
    return f"{capitalized(patron)} offers {mission.reward} gold. {sentence(catch)}"


def end_mission(play: Keep, success: bool) -> None:
    if (mission := play.state.mission) is None:
        raise KeeperError("No mission is open. Begin one with: mission start TITLE")
    play.state.at_peace("end a mission")
    play.state.mission = None
    play.record(
        "mission_end",
        f"Mission {mission.number} {'succeeds' if success else 'fails'}: {sentence(mission.title)}",
        ref=mission.number,
        style="good" if success else "bad",
        title=mission.title,
        outcome="success" if success else "fail",
    )
    if success:
        ledger.gain_luck(play, play.rules.luck.per_mission, "the mission succeeded")
    if success and mission.reward:
        ledger.change_gold(play, mission.reward, "the reward")


def check(play: Keep, who: Character, attribute: str | None, bonus: int) -> bool:
    checks = play.rules.checks
    parts = [sheet.attribute(who, attribute)] if attribute else []
    parts += (at_level(checks.by_level, who.level), "level"), (bonus, "bonus")
    tried = rolls.attempt(play, "check", who.name, parts, checks.target, "")
    what = f"{attribute.upper()} check" if attribute else "check"
    text = f"{who.name}, {what}: {tried.working}, {'success' if tried.success else 'failure'}."
    style = "good" if tried.success else "bad"
    data = {"success": tried.success, "working": tried.working, "what": what}
    ledger.say(play, "check", text, style, who=who.name, dice=[tried.die], **data)
    return tried.success


def has_item(play: Keep, item: str) -> bool:
    face, needed = play.roll(SIDES, "gear"), play.rules.checks.unusual_item
    found = face >= needed
    working = f"{face} vs {needed}"
    text = f"{item}: {working}, {'somebody has it' if found else 'nobody packed it'}."
    ledger.say(
        play, "gear", text, "good" if found else "bad", success=found, working=working, what=item
    )
    return found
