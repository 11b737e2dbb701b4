"""Commands for what the party finds and carries."""

from typing import Annotated

from keeper.engine import grammar
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, counted, singular, so_many
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, containing, fold, key_of, words_of
from keeper.engine.params import Group, Number, Param, Prose, Reason
from keeper.engine.view import Block, Styled, Table, aside, link, tip
from keeper.engine.words import Word, unquoted
from keeper.games.keep import goods, params
from keeper.games.keep.commands import sheets
from keeper.games.keep.delving import encounters, treasure
from keeper.games.keep.goods import Find, Lot
from keeper.games.keep.model.state import Character, Foe, Item, KeepPlay, Subject
from keeper.games.keep.module import commands as module
from keeper.games.keep.params import KeepContext, Policy
from keeper.games.keep.rules import areas, facts, ledger
from keeper.games.keep.rules.combat import using
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.effects import catalog, pack, wording
from keeper.games.keep.views.party import changed_by
from keeper.games.keep.views.position import supplies
from keeper.journal.trackers import COLLECTIONS

_ORIGINS = "SELECT name, place FROM items WHERE change > 0 ORDER BY id"


def new_item(play: KeepPlay, found: Find, example: str) -> tuple[Item, str]:
    """Make an item of what was typed. Give the working too, if its count had to be rolled."""
    typed, said = found.item, words_of(found.item)
    is_no_thing = {said[-1], *(said[:1] if said[1:] and grammar.is_link(said[1]) else ())}
    if is_no_thing & set(goods.listed_as("not_things")) or (found.reason or typed)[-1] in ".!":
        raise KeeperError(
            f"That does not look like an item. For a wound: hurt WHO N. Or: {example}"
        )
    if key_of(typed) in ("treasure", "loot", "that back", "it back", "all", "everything"):
        raise KeeperError(f"Name the item, as in: {example}")
    name = catalog.item_named(play.rules, typed)
    if found.count not in (None, 1) and name not in play.rules.items:
        name = catalog.singular_item(name)
    count, working = grammar.settled(play, found.count or 1, "count")
    same = (each for each in goods.carried(play) if key_of(each) == key_of(name))
    return Item(name=next(same, name), count=count), working


def is_a_bandage(item: Item) -> bool:
    return key_of(catalog.singular_item(item.name)) == "bandage"


def explain(play: KeepPlay, name: str) -> None:
    """Show what a new item does, if the tables say."""
    if (kind := catalog.item_kind(play.rules, name)) and not kind.anyone:
        ledger.show_more(play, ledger.line(play, wording.of_item(name, kind), "dim"))


def hand_over(play: KeepPlay, item: Item, who: Character | None) -> None:
    """Give what has just gone in the pack to someone, who puts it on if it is ordinary kit."""
    if who is None or is_a_bandage(item):
        return
    heap = [each for each in play.state.pack if each.name == item.name][-1]
    pack.give(play, (heap, None), min(item.count, heap.count), who)
    *_, came, given = (e.payload for e in play.facts if isinstance(e.payload, facts.ItemMoved))
    came.reason, given.is_new = f"{came.reason} for {who.name}".lstrip(), True
    if worn := sheets.put_on(play.rules, who, item.name):
        ledger.say(play, facts.Edited(), f"{who.name} now has {worn}.", who=who.name)
    ledger.show_more(play, *changed_by(play.rules, who, worn or item.name))


@command(
    "take",
    examples=[
        "take 3 torches",
        "take sword +1 for aldric",
        "take 45 gold and 2d6 sp from the chest",
        "take 3 gems worth 50 gp each",
    ],
)
def take_(
    play: KeepPlay,
    finds: Annotated[list[Find], goods.Finds()],
    *,
    value: Annotated[int | None, Number(0)] = None,
    for_: params.For = None,
) -> None:
    """Put things in the pack, and coins in the purse. Items in the tables also do something.

    For what several foes had, say how many: take 1-6 sp from each of 8 kobolds
    """
    if not finds[1:] and not (finds[0].money or finds[0].price or finds[0].count or value or for_):
        module.refuse_if_treasure(play, finds[0].item)
    for found in (goods.for_each(play, each) for each in finds):
        if found.money:
            why = f"{found.reason} for {for_.name}".strip() if for_ else found.reason
            given, working = goods.counted_out(play, found.money)
            ledger.change_coins(play, given, why, source="found", notable=True)
            ledger.show_roll(play, working)
            continue
        item, working = new_item(play, found, "take potion of healing. For a room's treasure: loot")
        if is_a_bandage(item):
            ledger.change_bandages(play, item.count, f"{item.count} taken,")
        else:
            each = _value_of_one(play, found.price, item.count) if found.price else value
            pack.find(play, item.name, item.count, each, found.reason)
            if not for_:
                explain(play, item.name)
        ledger.show_roll(play, working)
        hand_over(play, item, for_)


def _value_of_one(play: KeepPlay, price: goods.Price, count: int) -> int:
    value, lost = divmod(price.of(count), count * play.rules.coins.gp)
    if count > 1 and not price.each:
        play.warn("That was taken as the value of the lot. For the value of one, add: each")
    elif lost:
        play.warn("An item's value is kept in whole gold, so that is rounded down.")
    return value


@command("items", role="read", aliases=["inventory", "i", "inv"], examples=["items"])
def items(play: KeepContext) -> Reply:
    """List what the party carries, who has it, what it is worth and does, and where it is from."""
    rows, cells = [], []
    origins = {key_of(row["name"]): row["place"] for row in play.logbook.rows(_ORIGINS)}
    for item, holder in pack.everything(play.state):
        kind, value = catalog.item_kind(play.rules, item.name), pack.value_of(play.rules, item)
        about = wording.described(kind) if kind and not kind.anyone else ""
        if kind and (kind.uses > 1 or kind.recharges):
            about += f" ({counted(kind.uses - item.used, 'use')} left)"
        name = holder.name if holder else None
        place = origins.get(key_of(item.name))
        row = {"name": item.name, "count": item.count, "holder": name, "value": value}
        rows.append(row | {"place": place})
        about = "; ".join(filter(None, (about, place and f"from {place}")))
        shown = link("item", item.name, so_many(item.name, item.count))
        cells.append((shown, name, value, Styled(about, "dim")))
    blocks: list[Block] = [Table(("Item", "With", "Gold", ""), cells)]
    if not rows:
        blocks = [aside("Only ordinary kit."), tip("To add something: take ITEM")]
    return Reply({"rows": rows}, [*blocks, Table((), [supplies(play.state)])])


def _gift(play: KeepPlay, args: Args) -> Lot:
    """Read the item, and put a name that comes before it, as in `give wren sword`, after it."""
    first, who = "".join(args.words[:1]), None
    is_a_name = candidates(first, play.state.by_name) and fold(first) not in grammar.articles()
    if is_a_name and not candidates(first, goods.carried(play)):
        who = params.someone(play, args)
    goods.part_coins(args)
    if goods.pop_sum(Args(args.tokens)):
        raise KeeperError("The purse is shared. To pay someone: gold -10 REASON")
    lot = goods.held(play, args)
    if who:
        args.tokens.append(Word(who.name, quoted=True))
    return lot


def _recipient(play: KeepPlay, args: Args) -> Character | str | None:
    """Read a character, the name of someone outside the party, or None for the pack."""
    has_an_article = any(token.means("the") for token in args.tokens)
    args.tokens = [token for token in args.tokens if not token.means("to", "the")]
    if not args.words:
        raise KeeperError(f"Say who gets it, as in: give {args.values['lot'].name} to WHO")
    if not args.words[1:] and args.flag("pack"):
        return None
    people = play.documents.names(COLLECTIONS["npc"])
    if candidates(args.words[0], play.state.by_name):
        return params.someone(play, args)
    if candidates(args.words[0], people):
        return args.pop_name({name: name for name in people}, "NPC")
    return f"the {args.pop_text()}" if has_an_article else params.someone(play, args)


@command("give", aliases=["equip", "wield"])
def give(
    play: KeepPlay,
    lot: Annotated[Lot, Group(Lot, read=_gift)],
    who: Annotated[
        Character | str | None,
        Param(
            "character",
            lambda play: [*play.state.by_name, "pack"],
            read=_recipient,
            usage="to WHO|pack",
        ),
    ],
) -> None:
    """Hand something to a character. A weapon is then in hand, and armor or a ring is worn.

    What you give to an NPC, or to the ogre, is gone from the pack.
    """
    if isinstance(who, str):
        _part_with(play, lot, "gifted", "Given", f"to {who}")
        return
    others = [each for each in pack.everything(play.state) if each[0].name == lot.name]
    if not (others := [each for each in others if each[1] is not who]):
        raise KeeperError(f"{who.name if who else 'The pack'} has the {lot.name} already.")
    for held, count in pack.portions(play.state, others[0], lot.count):
        pack.give(play, held, count, who)
    if who:
        ledger.show_more(play, *changed_by(play.rules, who, lot.name))
        if (armor := sheets.armor_in(play.rules, lot.name)) not in (None, who.armor):
            play.warn(f"It is only carried. To wear it: edit {who.name} armor={armor}")


def _is_one_of(name: str, *lists: str) -> bool:
    last = singular(words_of(name.partition(" of ")[0])[-1])
    return any(last in goods.listed_as(each) for each in lists)


def _usable(play: KeepPlay, args: Args) -> Lot:
    """Read an item that the party has, or ordinary kit, which is a heap of none."""
    rest = Args(args.tokens)
    count = goods.whole_count(rest)
    has_an_adjective = bool(rest.words[1:]) and _is_one_of(rest.words[1], "supplies", "kit")
    name = singular(fold(" ".join(rest.pop_words(1 + has_an_adjective))))
    is_carried = name and containing(name, goods.carried(play))
    if is_carried or not name or not _is_one_of(name, "supplies", "kit"):
        return goods.held(play, args)
    args.tokens = rest.tokens
    return Lot(count or 1, (Item(name=name, count=0), None))


class _Purpose(Param):
    """What something is used for, as in `to climb down` or `on the door`. It is no one's name."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> str:
        said = [token for token in args.tokens if not token.key]
        if said[1:] and said[-1].quoted and " " in said[-1].text and grammar.is_link(said[-1].text):
            args.tokens.remove(said[-1])
            return said[-1].text
        for at in range(1, min(len(said) - 1, 20)):
            is_marked = said[at].means("to", "for") or said[at + 1].means(*grammar.articles())
            if is_marked and grammar.is_link(said[at].text) and not _is_here(play, said[at:]):
                args.tokens = [*said[:at], *(token for token in args.tokens if token.key)]
                return " ".join(word.text for word in said[at:])
        return ""


def _is_here(play: KeepPlay, said: list[Word]) -> bool:
    """Tell whether a phrase is about one of the party or a foe, or would be in a fight."""
    word = next((w.text for w in said[1:] if not w.means("the")), "")
    names = [*params.combatants(play), *params.groups_of_foes(play), *params.EVERYONE]
    is_a_foe = play.state.fight is not None and said[0].means("on", "at", "against")
    return is_a_foe or (fold(word) not in grammar.articles() and bool(candidates(word, names)))


@command("use", aliases=["drink"], examples=["use 3 arrows"])
def use(
    play: KeepPlay,
    lot: Annotated[Lot, Group(Lot, read=_usable)],
    at: params.Target = None,
    again: bool = False,
    reason: Annotated[str, _Purpose(usage="to REASON")] = "",
    *,
    by: Annotated[Character | None, params.SOMEONE] = None,
    luck: Policy = None,
) -> None:
    """Drink, read or throw something. In a fight, that is a character's action.

    With nobody named, it goes to whoever needs it most, or at the foe that you are fighting.
    Supplies, such as torches and arrows, are only struck off.
    """
    play.state.require_party()
    kind, user = using.kind_of(play, lot.name), by
    is_plain = kind.anyone or catalog.item_kind(play.rules, lot.name) is None
    is_a_supply = lot.count > 1 or (_is_one_of(lot.name, "supplies") and not kind.uses)
    if is_plain and (is_a_supply or not lot.held[0].count):
        _use_up(play, lot, by or at, reason)
        return
    if lot.count > 1:
        raise KeeperError(f"Use one at a time: use {lot.name}")
    if isinstance(at, Character) and (kind.target != "character" or using.is_unaimed(kind)):
        user, at = user or at, None
    user = user or using.likely_user(play, lot.held, at)
    if kind.target == "character" and not at and not using.is_unaimed(kind):
        at = next(iter(using.candidates(play, kind, user)), None)
    own = (each for each in pack.everything(play.state) if each[1] is user)
    held = next((each for each in own if each[0].name == lot.name), lot.held)
    if why := using.why_not_use(play, held, user, at):
        raise KeeperError(capitalized(why))
    if play.state.fight:
        params.free_to_act(play, user, again or kind.free, "use it")
    using.use(play, held, user, at, policy_of(play, luck), reason)
    rule = play.rules.conditions.get(kind.condition)
    if is_plain and kind.uses:
        play.warn("The tables do not have that, so it is only logged. Use hurt, heal or mark.")
    elif rule and rule.wards and not play.rules.extras:
        play.warn("It guards against powers, which need the extras: rules set extras true")


def _use_up(play: KeepPlay, lot: Lot, user: Subject | None, reason: str) -> None:
    if isinstance(user, Foe):
        weapon = " with=torch" if lot.name == "torch" else ""
        raise KeeperError(f"That is an attack, as in: attack {user.name}{weapon}")
    item, who = lot.held[0], user.name if user else None
    used = " ".join(filter(None, (so_many(lot.name, lot.count), reason, who and f"by {who}")))
    if not item.count:
        text = f"Used: {used}. Ordinary kit is not counted."
        pack.lose(play, lot.held, 0, "used", text, who, reason)
        return
    for held, count in pack.portions(play.state, lot.held, lot.count):
        left = pack.stock(play.state, lot.name) - count
        pack.lose(play, held, count, "used", f"Used: {used}. {left:,} left.", who, reason)


def _part_with(play: KeepPlay, lot: Lot, how: str, verb: str, reason: str) -> None:
    for held, count in pack.portions(play.state, lot.held, lot.count):
        text = f"{verb}: {so_many(lot.name, count)} {reason}".rstrip()
        pack.lose(play, held, count, how, f"{text}.", why=reason)


@command("drop")
def drop(
    play: KeepPlay,
    lot: Annotated[Lot, Group(Lot, read=goods.held)],
    reason: Annotated[str, Reason()] = "",
) -> None:
    """Leave something behind, or strike off what is used up."""
    _part_with(play, lot, "dropped", "Dropped", reason)


@command("loot", examples=["loot A silver comb, three teeth missing"])
def loot(context: KeepContext, text: Annotated[str, Prose()] = "") -> Reply | None:
    """Write down what you found. Alone, it takes this room's treasure, or rolls some."""
    if found := unquoted(text):
        module.refuse_if_treasure(context, found)
        _other_meanings(context, found)
        ledger.say(context, facts.Loot(item=found), f"Loot: {found}")
        return None
    context.state.require_no_fight("loot")
    if context.state.module and context.state.module.at:
        return module.loot(context)
    if not context.state.delve:
        table = f"Treasure {encounters.party_depth(context)}"
        treasure.take(context, treasure.of(encounters.tables(context).roll(table)))
        return None
    site, room = areas.here(context)
    if room.foes:
        raise KeeperError("The room is not yours yet. Type fight, or end parley if you talk.")
    if not room.treasure:
        raise KeeperError("Nothing here is worth taking. To log a find anyway: loot TEXT")
    treasure.take(context, room.treasure)
    room.treasure = None
    areas.save_room(context, site, room)
    return None


def _other_meanings(context: KeepContext, text: str) -> None:
    if fold(text) in ("list", "all", "show", "items"):
        context.warn("That is now written down as loot. To see what you carry: undo, then items")
    elif goods.names_a_find(context, text):
        things = text.rstrip(".!") if len(text) <= 2 * LONGEST_NAME else "THINGS"
        context.warn(f"That is only written down. To put it in the purse or pack: take {things}")
    elif words_of(text)[-1] in ("body", "bodies", "room", "chest", "them"):
        context.warn("That is now written down as loot. To roll what there is: undo, then loot")
