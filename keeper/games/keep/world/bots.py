"""Ways to play a world. Each sees only the menus, and what the commands would show."""

from keeper.engine.moves import Move, first_of
from keeper.games.keep.delving.bot import LIKELY, Delver, Moves, because, fight_move
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Place, World
from keeper.games.keep.world import dealings, land, menus, plans, terms, traitor

_RUSH_LEVEL = 5
_HOPELESS = 1.2
_FOR_THE_PAY = 2
"""What a job's gold and Luck add to the urgency of its place."""


def _is_promised(world: World, place: Place) -> bool:
    faction = world.dwellers(place)
    return faction is not None and terms.has_a_bargain(world, faction)


class Careful(Delver):
    """Weighs risk, time and gold, and follows clues. `hint` is this one."""

    is_thrifty = True
    cheap = 0.45
    sure_at = 0.9
    """How likely someone must be to be the traitor before it accuses them."""

    def __init__(self, always: str | None = None) -> None:
        """`always` is the terms to give every beaten leader, if not the best for the moment."""
        self.always = always
        self._fights_at_home = 0

    def choose(self, play: KeepPlay, choices: Moves) -> Move:
        if choices[0].kind not in ("terms", "traitor", "heirs"):
            return super().choose(play, choices)
        world, by_label = play.state.present_world(), {each.label: each for each in choices}
        is_weak = world.strength <= play.rules.world.strength // 2
        wishes = [
            (self.always, "It always does."),
            ("jail" if is_weak else "turn", "The Keep needs it." if is_weak else "It lasts."),
            ("kill" if is_weak else None, "The Keep needs it."),
            ("exile" if plans.lead(world) is None else "vassal", "It is what you lack most."),
            ("hand over", "It makes for a new story."),
        ]
        found = (by_label[label].because(why) for label, why in wishes if label in by_label)
        return next(found, choices[0])

    def at_a_trap(self, play: KeepPlay, tries: Moves, choices: Moves) -> Move:
        if play.state.world is None:
            return super().at_a_trap(play, tries, choices)
        is_fresh = all(who.hp == who.max_hp for who in play.state.party)
        bold = first_of(choices, "turn it", "disarm")
        return (
            bold
            if bold and is_fresh and bold.chance >= LIKELY
            else max(tries, key=lambda m: m.chance)
        )

    def in_a_fight(self, play: KeepPlay, choices: Moves) -> Move:
        return fight_move(play, choices, _HOPELESS)

    def at_leisure(self, play: KeepPlay, choices: Moves) -> Move | None:
        if play.state.delve:
            return super().at_leisure(play, choices)
        if (world := play.state.present_world()).at_home:
            return self.at_the_keep(play, world, choices)
        return first_of(choices, "bandage", "heal") or self.outdoors(play, world, choices)

    def with_goal_won(self, play: KeepPlay, choices: Moves) -> Move | None:
        world = play.state.world
        if world and plans.lead(world) in world.here and plans.is_ready_for_the_end(play, world):
            return first_of(choices, "leave")
        return super().with_goal_won(play, choices)

    def outdoors(self, play: KeepPlay, world: World, choices: Moves) -> Move | None:
        if play.menu:
            return first_of(choices, "back")
        home = first_of(choices, "home")
        if self.is_spent(play):
            return because(first_of(choices, "rest", "home"), "Too little is left.")
        lead = plans.lead(world) if self.is_for_the_end(play, world) else None
        if lead in world.here and (search := first_of(choices, "search")):
            return because(search, "The clues point here.")
        onward = (m for m in choices if m.kind == "travel" and m.subject.name == world.heading)
        if journey := next(onward, None):
            return journey
        for each in choices:
            is_open = each.kind == "enter" and not each.subject.won
            if is_open and (each.subject.kind == "seat" or each.subject is not lead):
                return self.at_the_door(play, world, each, choices) or home
        return home

    def is_for_the_end(self, play: KeepPlay, world: World) -> bool:
        return plans.is_ready_for_the_end(play, world)

    def at_the_door(self, play: KeepPlay, world: World, door: Move, choices: Moves) -> Move | None:
        place, faction = door.subject, world.dwellers(door.subject)
        is_ready = plans.is_ready(play, world, place)
        if faction and not is_ready and (peace := first_of(choices, "buy peace")):
            return because(peace, "They are too strong to fight, and too busy to ignore.")
        feud = first_of(choices, "stir a feud")
        if faction and feud and feud.chance >= LIKELY and not is_ready:
            return because(feud, "It would weaken two of them.")
        is_wanted = place is self.target(play, world) or (
            world.job and world.job.place == place.name
        )
        return door if (is_ready or is_wanted) and not _is_promised(world, place) else None

    def target(self, play: KeepPlay, world: World) -> Place | None:
        """Choose where to go with no job in hand."""
        if self.is_for_the_end(play, world):
            return plans.lead(world)
        open_ones = [
            p for p in world.places if p.known and p.kind != "seat" and menus.danger_of(world, p)
        ]
        open_ones = [place for place in open_ones if not _is_promised(world, place)]
        ready = [place for place in open_ones if plans.is_ready(play, world, place)]
        if ready:
            return max(ready, key=lambda place: plans.urgency(world, place))
        return min(open_ones, key=lambda place: place.danger, default=None)

    def job(self, play: KeepPlay, world: World, jobs: Moves) -> Move | None:
        routes, target = land.routes(play.rules.world, world, world.at), self.target(play, world)
        fit = []
        for each in jobs:
            place = world.place(each.subject.place)
            is_in_time = world.day + routes[place.hex].days + 1 <= each.subject.due
            is_fit = plans.is_ready(play, world, place) or place is target
            if is_in_time and is_fit and not _is_promised(world, place):
                telling = plans.what_it_would_tell(play, world, each.subject)
                fit.append((plans.urgency(world, place) + _FOR_THE_PAY + 2 * telling, each))
        if not fit or self.is_for_the_end(play, world):
            return None
        urgency, best = max(fit, key=lambda each: each[0])
        return best if target is None or urgency >= plans.urgency(world, target) else None

    def at_the_keep(self, play: KeepPlay, world: World, choices: Moves) -> Move | None:
        """Decide as if every list were open, and then find the way to the right one."""
        menu, wanted = self._at_the_keep(play, world)
        if same := [each for each in choices if each.command == wanted.command]:
            return same[0].because(wanted.about)
        opening = (m for m in choices if m.kind == "menu" and m.group == menu and not play.menu)
        return because(next(opening, first_of(choices, "back")), f"Then: {wanted.command}")

    def _at_the_keep(self, play: KeepPlay, world: World) -> tuple[str, Move]:
        top = menus.at_the_keep(play, world)
        if chore := first_of(top, "chore", "home" if world.jobs else "chore"):
            return "", chore
        odds = traitor.likelihoods(play.rules.world, world)
        if not world.caught and odds[name := max(odds, key=lambda n: odds[n])] >= self.sure_at:
            return "accuse", Move("accuse", f"accuse {name}", "The evidence points one way.")
        if bought := self.purchase(play, world, menus.market(play, world)):
            return "market", bought
        if job := self.job(play, world, [each for each in top if each.kind == "job"]):
            return "", job
        target = world.place(world.job.place) if world.job else None
        target = target or self.bribable(play, world) or self.target(play, world)
        if target and not (plans.lacks_a_lead(world) and not world.job and plans.level(play) >= 4):
            about = land.described(world, target)
            return "travel", Move("travel", f"travel {target.name}", about)
        scouting = first_of(menus.destinations(play, world), "scout", "travel")
        return "travel", scouting or top[-1]

    def purchase(self, play: KeepPlay, world: World, wares: Moves) -> Move | None:
        return plans.purchase(play, world, wares, self.is_thrifty)

    def bribable(self, play: KeepPlay, world: World) -> Place | None:
        """Find a faction that is about to strike, and is beyond the party but not its purse."""
        for faction in [] if world.betrayed else world.factions:
            lair = world.place(faction.lair)
            is_coming = (
                faction.step == len(faction.scheme.steps) and faction.quiet_until <= world.day
            )
            is_affordable = dealings.peace_price(play, faction) <= play.state.gold
            if lair.known and is_coming and is_affordable and not plans.is_ready(play, world, lair):
                return lair
        return None


class Timid(Careful):
    """Careful, but goes home after every fight."""

    def is_spent(self, play: KeepPlay) -> bool:
        return play.state.fights > self._fights_at_home or super().is_spent(play)

    def at_the_keep(self, play: KeepPlay, world: World, choices: Moves) -> Move | None:
        self._fights_at_home = play.state.fights
        return super().at_the_keep(play, world, choices)


class Careless(Careful):
    """Takes the first job, fights everything, and goes home only when someone is down."""

    is_thrifty = False

    def in_a_fight(self, play: KeepPlay, choices: Moves) -> Move:
        is_endless = play.state.present_fight().round >= play.rules.casting.most_rounds
        return choices[-1] if is_endless else choices[0]

    def is_spent(self, play: KeepPlay) -> bool:
        return any(who.is_down for who in play.state.party)

    def dares(self, play: KeepPlay, cost: float) -> bool:
        return True

    def facing(self, play: KeepPlay, choices: Moves) -> Move:
        return choices[0]

    def in_a_scene(self, play: KeepPlay, choices: Moves) -> Move:
        return choices[0]

    def job(self, play: KeepPlay, world: World, jobs: Moves) -> Move | None:
        return None if plans.lead(world) else next(iter(jobs), None)

    def is_for_the_end(self, play: KeepPlay, world: World) -> bool:
        return plans.lead(world) is not None

    def bribable(self, play: KeepPlay, world: World) -> Place | None:
        return None

    def at_the_door(self, play: KeepPlay, world: World, door: Move, choices: Moves) -> Move | None:
        return door


class Guesser(Careful):
    """Careful, but names the traitor as soon as it has about an even chance."""

    sure_at = 0.4


class Rush(Careful):
    """Trains one fighter, hires two more, always pays, stirs feuds, and goes from lair to lair."""

    def purchase(self, play: KeepPlay, world: World, wares: Moves) -> Move | None:
        pupils = [each for each in wares if each.kind == "train"]
        star = max(play.state.party, key=lambda who: (not who.hireling, who.max_hp))
        is_finished = star.level >= play.rules.characters.max_level
        train = next((each for each in pupils if each.subject is star or is_finished), None)
        walls = first_of(wares, "walls") if world.strength <= plans.FAILING else None
        return walls or first_of(wares, "hire") or train

    def facing(self, play: KeepPlay, choices: Moves) -> Move:
        standoff = play.state.present_world().standoff
        paying = None if standoff and standoff.place else first_of(choices, "pay")
        return paying or super().facing(play, choices)

    def is_for_the_end(self, play: KeepPlay, world: World) -> bool:
        is_trained = max(who.level for who in play.state.party) >= _RUSH_LEVEL
        return plans.lead(world) is not None and (is_trained or world.strength <= plans.FAILING)

    def target(self, play: KeepPlay, world: World) -> Place | None:
        lairs = [p for p in world.places if p.known and world.dwellers(p)]
        best = max(who.level for who in play.state.party)
        lair = min((p for p in lairs if p.danger <= best), key=lambda p: p.danger, default=None)
        return (
            lair if lair and not self.is_for_the_end(play, world) else super().target(play, world)
        )

    def with_goal_won(self, play: KeepPlay, choices: Moves) -> Move | None:
        return first_of(choices, "leave")

    def outdoors(self, play: KeepPlay, world: World, choices: Moves) -> Move | None:
        choice, target = super().outdoors(play, world, choices), self.target(play, world)
        is_done_here = choice and choice.kind == "home" and not self.is_spent(play)
        if is_done_here and target and target.kind == "lair" and target.hex != world.at:
            return Move("travel", f"travel {target.name}")
        return choice

    def at_the_door(self, play: KeepPlay, world: World, door: Move, choices: Moves) -> Move | None:
        is_wanted = door.subject is self.target(play, world)
        if not (is_wanted or (world.job and world.job.place == door.subject.name)):
            return None
        return first_of(choices, "stir a feud") or door


PLAYERS: dict[str, type[Careful]] = {
    "careful": Careful,
    "careless": Careless,
    "timid": Timid,
    "rush": Rush,
    "guesser": Guesser,
}
