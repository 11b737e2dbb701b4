"""A careful way through a dungeon. It sees only the menus, and what the commands would show."""

from collections.abc import Sequence

from keeper.engine.moves import Move, first_of
from keeper.games.keep.delving import kinds, scenes
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Subject
from keeper.games.keep.odds import rough
from keeper.games.keep.odds.options import Option
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.effects import spellbook, traits

Moves = Sequence[Move]

LIKELY = 0.6
_WORTH_A_CAST, _WORTH_AN_ITEM, _HOPELESS = 1.5, 0.45, 1.3


def because(choice: Move | None, why: str) -> Move | None:
    return choice.because(why) if choice else None


class Delver:
    """Weighs each fight against what the party has left."""

    cheap = 0.28
    """The share of its reserve that it will spend on a fight without looking for a way past."""

    def choose(self, play: KeepPlay, choices: Moves) -> Move:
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
            return max(choices, key=lambda m: m.subject.harm + m.subject.heal + m.subject.tier)
        if plain := first_of(choices, "captive", "pass", "recruit", "chore"):
            return plain
        return self.at_leisure(play, choices) or choices[-1]

    def at_leisure(self, play: KeepPlay, choices: Moves) -> Move | None:
        """Choose when nothing bars the way."""
        return first_of(choices, "bandage", "heal") or self.in_a_room(play, choices)

    def with_goal_won(self, play: KeepPlay, choices: Moves) -> Move | None:
        return because(first_of(choices, "home"), "You have what you came for.")

    def in_a_fight(self, play: KeepPlay, choices: Moves) -> Move:
        return fight_move(play, choices)

    def is_spent(self, play: KeepPlay) -> bool:
        party = [who for who in play.state.party if not who.benched]
        hp, most = sum(who.hp for who in party), sum(who.max_hp for who in party)
        return any(who.is_down and not who.hireling for who in party) or hp < LIKELY * most

    def dares(self, play: KeepPlay, cost: float) -> bool:
        """Tell whether to risk a fight. A fresh party takes longer odds, as rest would not help."""
        party = play.state.party
        is_fresh = sum(who.max_hp - who.hp + who.casts_used for who in party) <= 2
        return cost <= (1.4 if is_fresh else 1.0) * strength(play)

    def facing(self, play: KeepPlay, choices: Moves) -> Move:
        fight, cost = choices[0], float(choices[0].subject)
        standoff = play.state.world.standoff if play.state.world else None
        is_passing = play.state.world and play.state.world.heading
        came_for_it = standoff and standoff.place and not is_passing
        is_worth_it = play.state.delve and not areas.here(play)[0].done
        is_cheap = cost <= (self.cheap if is_worth_it else 0.1) * rough.reserve(play.state)
        if is_cheap and not self.is_spent(play):
            return fight
        if came_for_it and self.dares(play, cost):
            return fight
        ways_past = [
            each for each in choices[1:] if each.kind in ("sneak", "talk", "pay", "threaten")
        ]
        for each in ways_past[::-1]:  # those who are slipped past are still there afterward
            is_cheap = each.costs.gold * 4 <= play.state.gold
            if each.chance >= 0.5 and is_cheap and not came_for_it:
                return each
        return fight if self.dares(play, cost) else choices[-1]

    def in_a_scene(self, play: KeepPlay, choices: Moves) -> Move:
        def appeal(each: Move) -> float:
            if each.label == scenes.WALK_ON:
                return 0.9 if self.is_spent(play) else 0.55
            gold, *others = each.costs
            return each.chance - 0.5 * sum(map(bool, others)) - 2 * gold / max(1, play.state.gold)

        return max(choices, key=appeal)

    def at_a_trap(self, play: KeepPlay, tries: Moves, choices: Moves) -> Move:
        best = max(tries, key=lambda each: each.chance)
        is_quiet = play.state.delve is not None and not play.state.delve.alarm
        return best if best.chance >= LIKELY or not is_quiet else choices[2]

    def in_a_room(self, play: KeepPlay, choices: Moves) -> Move | None:
        home = first_of(choices, "home")
        if self.is_spent(play):
            return because(home, "Too little is left.")
        if areas.here(play)[0].done:
            return self.with_goal_won(play, choices)
        ways = [each for each in choices if each.kind == "way"]
        goal = next(
            (e for e in choices if e.kind == "return" and e.subject.foes and e.subject.foes.alert),
            None,
        )
        if goal and self.would_face(play, goal):
            return goal
        if ways:
            return max(ways, key=lambda each: kinds.KINDS[each.subject].appeal)
        returns = (m for m in choices if m.kind == "return" and self.would_face(play, m))
        return next(returns, because(home, "What is left is too much for now."))

    def would_face(self, play: KeepPlay, way: Move) -> bool:
        met = way.subject.foes
        seen = fights.preview_foes(play, met) if met else []
        # The guardian may have gained a hit point or two since it was seen.
        return not seen or self.dares(play, 1.3 * rough.hp_cost(play.rules, play.state, seen))


def strength(play: KeepPlay) -> float:
    """Add up the party's reserve, its spells and what is in its pack."""
    state = play.state
    casts = sum(spellbook.casts_left(play.rules, who) for who in state.standing)
    kinds = [(play.rules.items.get(item.name), item.count) for item in state.pack]
    items = sum(count for kind, count in kinds if kind and kind.uses and (kind.heal or kind.harm))
    return rough.reserve(state) + casts + min(items, 4)


def fight_move(play: KeepPlay, choices: Sequence[Move], hopeless: float = _HOPELESS) -> Move:
    fight = play.state.present_fight()
    cost, reserve = rough.hp_cost(play.rules, play.state, fight.standing), rough.reserve(play.state)
    if cost > hopeless * strength(play) and fight.round > 1:
        effects = (each for each in choices if each.subject and each.subject.effect)
        escapes = (each for each in effects if each.subject.effect.escape)
        return next(escapes, choices[-1]).because("This is not going to be won.")
    kinds = ["cast"] if cost > _WORTH_A_CAST else []
    kinds += ["use"] if cost > _WORTH_AN_ITEM * reserve else []
    worth_it = [each for each in choices if each.kind in kinds]
    scored = [(_good_of(play, fight, e.subject.effect, e.subject.at), e) for e in worth_it]
    if scored and (best := max(scored, key=lambda each: each[0]))[0] >= 1:
        return best[1]
    torches = (each for each in choices if each.kind == "target" and each.subject.effect)
    return next(torches, choices[0])


def once_each(play: KeepPlay, available: list[Option]) -> list[Option]:
    """Keep each spell and item once, aimed where it would do the most good."""
    fight, best = play.state.present_fight(), dict[int, Option]()
    for each in available:
        is_aimed = each.effect is not None and each.kind != "target"
        before = best.setdefault(key := id(each.effect if is_aimed else each), each)
        if each.effect and before is not each:
            now, then = (_good_of(play, fight, each.effect, one.at) for one in (each, before))
            best[key] = each if now > then else before
    return list(best.values())


def _good_of(play: KeepPlay, fight: Fight, effect: Effect, at: Subject | None) -> float:
    """Judge roughly what an effect is worth just now, in hit points."""
    if effect.target in ("foe", "foes"):
        touched = [foe for foe in fight.standing if traits.touches(effect, foe)]
        struck = [at] if isinstance(at, Foe) else touched
        return sum(_against(play, effect, foe) for foe in struck)
    helped = [at] if isinstance(at, Character) else play.state.party
    good = sum(
        min(effect.heal, who.max_hp - who.hp) * (1.0 if who.hp < 2 else 0.4) for who in helped
    )
    good += sum(1.5 for who in helped if traits.disabling_condition(play.rules, who) in effect.cure)
    is_early = sum(foe.hp for foe in fight.standing) > 4
    is_new = not any(traits.has(who, effect.condition) for who in helped)
    if effect.condition and is_early and is_new:
        good += 0.5 * len(helped)
    return good


def _against(play: KeepPlay, effect: Effect, foe: Foe) -> float:
    good = float(foe.hp if effect.rout else min(effect.harm, foe.hp)) * (1 + foe.level / 3)
    rule = play.rules.conditions.get(effect.condition)
    if rule and not (
        traits.has(foe, effect.condition) or traits.disabling_condition(play.rules, foe)
    ):
        blows = 1 if foe.kind == "single" else 2
        good += blows * (1.5 if rule.idle else 0.7 if rule.attack else 0) * min(1, foe.hp / 3)
    return good
