"""Three ways to play a world. Each sees only the menus, and what the commands would show."""

from collections.abc import Sequence

from keeper.games.keep.bots import fighting, plans
from keeper.games.keep.menus import land as land_menus
from keeper.games.keep.menus.choice import Choice
from keeper.games.keep.odds import rough
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.state import Keep
from keeper.games.keep.rules.world import land, secrets
from keeper.games.keep.rules.world.state import Place, World

Choices = Sequence[Choice]
_INVITING = ("goal", "treasure", "wonder", "sign", "nothing", "", "foes", "trap")
_LIKELY = 0.6


def _first(choices: Choices, *kinds: str) -> Choice | None:
    """Of the first of those kinds that is on offer."""
    return next((each for kind in kinds for each in choices if each.kind == kind), None)


def _because(choice: Choice | None, why: str) -> Choice | None:
    return choice._replace(about=why) if choice else None


class Careful:
    """Weighs risk, time and gold, and follows clues. `hint` is this one."""

    is_thrifty = True

    def choose(self, play: Keep, choices: Choices) -> Choice:
        state = play.state
        if state.fight:
            return self.in_a_fight(play, choices)
        if choices[0].kind == "fight":
            return self.facing(play, choices)
        if choices[0].kind == "scene":
            return self.in_a_scene(play, choices)
        if trap := [each for each in choices if each.kind in ("disarm", "spring it")]:
            return self.at_a_trap(play, trap, choices)
        if choices[0].kind == "learn":
            return max(
                choices, key=lambda each: each.subject.harm + each.subject.heal + each.subject.tier
            )
        if plain := _first(choices, "captive", "pass", "recruit", "chore"):
            return plain
        if state.world and state.world.at_home and not state.delve:
            return self.at_the_keep(play, state.world, choices) or choices[-1]
        if healing := _first(choices, "bandage", "heal"):
            return healing
        if state.delve:
            return self.in_a_room(play, choices) or choices[-1]
        return self.outdoors(play, state.present_world(), choices) or choices[-1]

    def in_a_fight(self, play: Keep, choices: Choices) -> Choice:
        return fighting.choose(play, choices)

    def is_spent(self, play: Keep) -> bool:
        party = [who for who in play.state.party if not who.benched]
        hp, most = sum(who.hp for who in party), sum(who.max_hp for who in party)
        return any(who.is_down and not who.hireling for who in party) or hp < _LIKELY * most

    def dares(self, play: Keep, cost: float) -> bool:
        """A fresh party takes longer odds, since going home would not better them."""
        party = play.state.party
        is_fresh = sum(who.max_hp - who.hp + who.casts_used for who in party) <= 2
        return cost <= (1.4 if is_fresh else 1.0) * fighting.strength(play)

    def facing(self, play: Keep, choices: Choices) -> Choice:
        fight, cost = choices[0], float(choices[0].subject)
        standoff = play.state.world.standoff if play.state.world else None
        came_for_it = (
            standoff and standoff.place and not (play.state.world and play.state.world.heading)
        )
        is_worth_it = play.state.delve and not sites.here(play)[0].done
        if cost <= (0.28 if is_worth_it else 0.1) * rough.reserve(play.state) and not self.is_spent(
            play
        ):
            return fight
        if came_for_it and self.dares(play, cost):
            return fight
        ways_past = [each for each in choices[1:] if each.kind in ("sneak", "talk", "pay")]
        for each in ways_past[::-1]:  # those who are slipped past are still there afterward
            is_cheap = each.subject.price * 4 <= play.state.gold
            if each.subject.chance >= 0.5 and is_cheap and not came_for_it:
                return each
        return fight if self.dares(play, cost) else choices[-1]

    def in_a_scene(self, play: Keep, choices: Choices) -> Choice:
        def appeal(each: Choice) -> float:
            if each.subject.key == "walk on":
                return 0.9 if self.is_spent(play) else 0.55
            certain = each.about.partition("risks")[0]
            costs = sum(word in certain for word in ("day", "hp", "fight", "alarm"))
            return float(
                each.subject.chance - 0.5 * costs - 2 * each.subject.price / max(1, play.state.gold)
            )

        return max(choices, key=appeal)

    def at_a_trap(self, play: Keep, tries: Choices, choices: Choices) -> Choice:
        best = max(tries, key=lambda each: each.subject.chance)
        is_quiet = play.state.delve is not None and not play.state.delve.alarm
        return best if best.subject.chance >= _LIKELY or not is_quiet else choices[2]

    def in_a_room(self, play: Keep, choices: Choices) -> Choice | None:
        home, world = _first(choices, "home"), play.state.world
        if self.is_spent(play):
            return _because(home, "Too little is left.")
        if sites.here(play)[0].done:
            if world and plans.lead(world) in world.here and plans.lead(world):
                return _first(choices, "leave")
            return _because(home, "You have what you came for.")
        ways = [each for each in choices if each.kind == "way"]
        goal = next(
            (e for e in choices if e.kind == "return" and e.subject.foes and e.subject.foes.alert),
            None,
        )
        if goal and self.would_face(play, goal):
            return goal
        if ways:
            return min(ways, key=lambda each: _INVITING.index(each.subject))
        returns = (
            each for each in choices if each.kind == "return" and self.would_face(play, each)
        )
        return next(returns, _because(home, "What is left is too much for now."))

    def would_face(self, play: Keep, way: Choice) -> bool:
        met = way.subject.foes
        seen = fights.as_they_would_come(play, met) if met else []
        # The guardian may have gained a hit point or two since it was seen.
        return not seen or self.dares(play, 1.3 * rough.hp_cost(play.rules, play.state, seen))

    def outdoors(self, play: Keep, world: World, choices: Choices) -> Choice | None:
        if world.menu:
            return _first(choices, "back")
        home = _first(choices, "home")
        if self.is_spent(play):
            return _because(_first(choices, "rest", "home"), "Too little is left.")
        if (lead := plans.lead(world)) in world.here and (search := _first(choices, "search")):
            return _because(search, "The clues point here.")
        onward = (
            each for each in choices if each.kind == "travel" and each.subject.name == world.heading
        )
        if journey := next(onward, None):
            return journey
        for each in choices:
            if (
                each.kind == "enter"
                and not each.subject.won
                and (each.subject.kind == "seat" or each.subject is not lead)
            ):
                return self.at_the_door(play, world, each, choices) or home
        return home

    def at_the_door(
        self, play: Keep, world: World, door: Choice, choices: Choices
    ) -> Choice | None:
        place, faction = door.subject, world.dwellers(door.subject)
        is_ready = plans.is_ready(play, world, place)
        if faction and not is_ready and (peace := _first(choices, "buy peace")):
            return _because(peace, "They are too strong to fight, and too busy to ignore.")
        feud = _first(choices, "stir a feud")
        if faction and feud and feud.subject.chance >= _LIKELY and faction.step > 1:
            return _because(feud, "It would weaken two of them.")
        is_wanted = place is self.target(play, world) or (
            world.job and world.job.place == place.name
        )
        return (
            door
            if (is_ready or is_wanted) and not (faction and faction.attitude == "bought")
            else None
        )

    def target(self, play: Keep, world: World) -> Place | None:
        """Where to go with no job in hand."""
        if plans.is_ready_for_the_end(play, world):
            return plans.lead(world)
        open_ones = [
            p
            for p in world.places
            if p.known and p.kind != "seat" and land_menus.danger_of(world, p)
        ]
        open_ones = [
            p for p in open_ones if not ((f := world.dwellers(p)) and f.attitude == "bought")
        ]
        ready = [place for place in open_ones if plans.is_ready(play, world, place)]
        if ready:
            return max(ready, key=lambda place: plans.urgency(world, place))
        return min(open_ones, key=lambda place: place.danger, default=None)

    def job(self, play: Keep, world: World, jobs: Choices) -> Choice | None:
        routes, target = land.routes(play.rules.world, world, world.at), self.target(play, world)
        fit = []
        for each in jobs:
            place = world.place(each.subject.place)
            is_in_time = world.day + routes[place.hex].days + 1 <= each.subject.due
            is_bought = (
                faction := world.dwellers(place)
            ) is not None and faction.attitude == "bought"
            if (
                is_in_time
                and not is_bought
                and (plans.is_ready(play, world, place) or place is target)
            ):
                fit.append((plans.urgency(world, place), each))
        if not fit or plans.is_ready_for_the_end(play, world):
            return None
        urgency, best = max(fit, key=lambda each: each[0])
        return best if target is None or urgency >= plans.urgency(world, target) else None

    def at_the_keep(self, play: Keep, world: World, choices: Choices) -> Choice | None:
        """It decides as if every list were open, and then finds its way to the right one."""
        menu, wanted = self._at_the_keep(play, world)
        if same := [each for each in choices if each.command == wanted.command]:
            return same[0]._replace(about=wanted.about)
        opening = (each for each in choices if each.command == menu and not world.menu)
        return _because(next(opening, _first(choices, "back")), f"Then: {wanted.command}")

    def _at_the_keep(self, play: Keep, world: World) -> tuple[str, Choice]:
        top = land_menus.at_the_keep(play, world)
        if chore := _first(top, "chore", "home" if world.jobs else "chore"):
            return "", chore
        if not world.caught and len(suspects := secrets.suspects(world)) == 1:
            return "accuse", Choice(
                "accuse", f"accuse {suspects[0].name}", about="Every clue fits."
            )
        if bought := plans.purchase(play, world, land_menus.market(play, world), self.is_thrifty):
            return "market", bought
        if job := self.job(play, world, [each for each in top if each.kind == "job"]):
            return "", job
        target = (
            world.place(world.job.place)
            if world.job
            else self.bribable(play, world) or self.target(play, world)
        )
        if target and not (plans.lacks_a_lead(world) and not world.job and plans.level(play) > 4):
            return "travel", Choice(
                "travel", f"travel {target.name}", about=land.described(world, target)
            )
        scouting = _first(land_menus.destinations(play, world), "scout", "travel")
        return "travel", scouting or top[-1]

    def bribable(self, play: Keep, world: World) -> Place | None:
        """A faction that is about to strike, and is beyond the party but not its purse."""
        for faction in world.factions:
            lair = world.place(faction.lair)
            is_coming = (
                faction.step == len(faction.scheme.steps) and faction.quiet_until <= world.day
            )
            price = (
                play.rules.world.peace_price
                * faction.tier
                * (2 if faction.attitude == "hostile" else 1)
            )
            if (
                lair.known
                and is_coming
                and price <= play.state.gold
                and not plans.is_ready(play, world, lair)
            ):
                return lair
        return None


class Timid(Careful):
    """Careful, but goes home after every fight."""

    def __init__(self) -> None:
        self._fights_at_home = 0

    def is_spent(self, play: Keep) -> bool:
        return play.state.fights > self._fights_at_home or super().is_spent(play)

    def at_the_keep(self, play: Keep, world: World, choices: Choices) -> Choice | None:
        self._fights_at_home = play.state.fights
        return super().at_the_keep(play, world, choices)


class Careless(Careful):
    """Takes the first job, fights everything, and goes home only when someone is down."""

    is_thrifty = False

    def in_a_fight(self, play: Keep, choices: Choices) -> Choice:
        return (
            choices[0]
            if play.state.present_fight().round < play.rules.casting.most_rounds
            else choices[-1]
        )

    def is_spent(self, play: Keep) -> bool:
        return any(who.is_down for who in play.state.party)

    def dares(self, play: Keep, cost: float) -> bool:
        return True

    def facing(self, play: Keep, choices: Choices) -> Choice:
        return choices[0]

    def in_a_scene(self, play: Keep, choices: Choices) -> Choice:
        return choices[0]

    def job(self, play: Keep, world: World, jobs: Choices) -> Choice | None:
        return None if plans.lead(world) else next(iter(jobs), None)

    def target(self, play: Keep, world: World) -> Place | None:
        return plans.lead(world) or super().target(play, world)

    def bribable(self, play: Keep, world: World) -> Place | None:
        return None

    def at_the_door(
        self, play: Keep, world: World, door: Choice, choices: Choices
    ) -> Choice | None:
        return door


PLAYERS: dict[str, type[Careful]] = {"careful": Careful, "careless": Careless, "timid": Timid}
