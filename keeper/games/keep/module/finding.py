"""Searching an area of a module, and taking what is known to be there."""

from collections import Counter

from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME
from keeper.engine.view import Block, Styled, Text
from keeper.games.keep.delving.offers import Attempt, attempt
from keeper.games.keep.model.state import Character, KeepPlay, Spot
from keeper.games.keep.module import dwellers, showing, traps, walking, ways
from keeper.games.keep.module.facts import Searched
from keeper.games.keep.module.progress import Progress
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import pack


def searcher(play: KeepPlay) -> Attempt:
    """Find who is best at searching."""
    return attempt(play, play.rules.module.search, [(play.rules.module.search_bonus, "bonus")])


def _free_in(progress: Progress, doing: str) -> Spot:
    """Give the present area, or refuse if the party cannot take its time there."""
    state, spot = progress.play.state, progress.here
    state.require_no_fight(doing)
    state.require_party()
    state.require_standing()
    visited = progress.visited(spot)
    if progress.facing() or (visited.foes and doing == "loot"):
        raise KeeperError("The room is not yours yet. Type fight, or end parley if they have gone.")
    return spot


def search(progress: Progress, by: Character | None) -> bool:
    """Search the present area, and tell whether anything turned up."""
    play, spot = progress.play, _free_in(progress, "search")
    visited, searching = progress.visited(spot), searcher(play)
    searching = searching._replace(who=by or searching.who)
    succeeds = searching.roll(play, "searching")
    is_new = succeeds and not visited.searched
    visited.searches += 1
    known = progress.to_take(spot), ways.known_exits(progress, spot)
    visited.searched |= is_new
    progress.save(spot, visited)
    view = _hidden(progress, spot, *known) if is_new else []
    if view:
        play.record(Searched(found=True), "The search turns something up.", view=view)
    is_trapped = is_new and traps.find_all(progress, spot, searching.who)
    is_lair = dwellers.come_out(progress, spot, are_stirred=True)
    if not (view or is_trapped or is_lair):
        play.record(Searched(found=False), "Nothing turns up.", style="dim")
    if is_new:
        walking.label_place(progress, spot)
    if not succeeds:
        dwellers.notice_the_party(progress, spot)
    dwellers.risk_wanderers(progress)
    return bool(view or is_trapped)


def _hidden(
    progress: Progress, spot: Spot, treasure: list[int], exits: list[ways.Link]
) -> list[Block]:
    """Draw what a search shows, beyond the treasure and exits that were known."""
    texts = showing.paragraphs(progress.area(spot).passages, "hidden")
    found = (progress.treasure(spot)[n].text for n in progress.to_take(spot) if n not in treasure)
    texts += [text for text in found if not any(text in each for each in texts)]
    view = showing.discovered(progress, texts, "good")
    for end, each in ways.known_exits(progress, spot):
        if (end, each) not in exits:
            text = f"A hidden way leads to {progress.named(end, spot[0])}."
            view.append(Text(Styled(text, "notice")))
    return view


def loot(progress: Progress) -> None:
    """Take what is known to be here: coins into the purse, and the rest into the pack."""
    play, spot = progress.play, _free_in(progress, "loot")
    visited = progress.visited(spot)
    if not (numbers := progress.to_take(spot)):
        raise KeeperError("You know of nothing here to take. Try search, or log a find: loot TEXT")
    if dwellers.come_out(progress, spot, are_stirred=True):
        return
    traps.on_taking(progress, spot)
    if not play.state.standing:
        return
    visited.taken += numbers
    progress.save(spot, visited)
    found = [progress.treasure(spot)[number] for number in numbers]
    coins = sum((Counter(each.coins) for each in found), Counter[str]())
    items = [item for each in found for item in each.items]
    # What arriving or a search has shown is not said twice.
    seen = " ".join(progress.area(spot).seen())
    unsaid = (each.text for each in found if not each.hidden and each.text not in seen)
    view = showing.discovered(progress, unsaid)
    play.record(facts.Quiet(), "The party takes what there is.", view=view)
    if coins:
        ledger.change_coins(play, coins, source="found", notable=True)
    for item in items:
        pack.find(play, shortened(item.name, LONGEST_NAME), item.count, item.value)
    if not coins and not items:
        play.warn("Keeper found no price in that. To carry some of it: take ITEM")
