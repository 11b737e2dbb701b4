"""Fights played out by the real rules, with dice of their own and nobody watching."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from keeper.engine.play import SilentPlay
from keeper.engine.trials import Outcome, interval
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Fight, Foe, KeepPlay, State
from keeper.games.keep.odds.position import Odds
from keeper.games.keep.rules.combat import defenses, fights, foes, rounds, wounds

Action = Callable[[KeepPlay, str], None]
"""Something to do before the plain rounds, given the policy for Luck."""

_BATCH = 25
_FEWEST = 200
_A_FEW = 60
_MOST_BLOWS = 400_000
"""Counted in blows, not seconds, so that the same position always gives the same estimate."""


class Ending(NamedTuple):
    outcome: str  # Empty if it did not end.
    down: list[bool]
    luck_spent: int
    hp_lost: int
    rounds: int


class Playout:
    """One position, to be played again and again. It can be sent to another process."""

    def __init__(
        self,
        rules: Rules,
        state: State,
        new_foes: Sequence[Foe] | None,
        policy: str,
        answer: str | None = None,
    ) -> None:
        """Set it up. `answer` is the policy for the wound that the open question is about."""
        self.rules, self.policy, self.answer = rules, policy, answer or policy
        self.is_new = new_foes is not None
        state = state.in_a_fight()
        if new_foes is not None:
            arrivals = [foe.model_copy() for foe in new_foes]
            foes.letter([], arrivals)
            state.fight, state.foes_turn = Fight(number=0, foes=arrivals), None
        self.size = len(state.standing) + 2 * len(state.present_fight().foes)
        self._saved = state.model_dump_json(exclude_defaults=True)
        self._memo: dict[Any, Any] = {}

    def play(self, dice: Random, first: Action | None = None) -> Ending:
        state = State.model_validate_json(self._saved)
        play = SilentPlay(state, self.rules, dice, self._memo)
        fight, standing = state.present_fight(), state.standing
        began, luck, hp = fight.round, fight.luck_spent, fight.hp_lost
        if self.is_new:
            for foe in fight.foes:
                if not foe.hp:
                    foe.hp = foe.max_hp = foes.pool(play, foe.name)
        if state.wound:
            wounds.suffer(play, state.wound, self.answer)
        if state.foes_turn:
            defenses.foes_attack(play, state.foes_turn, self.policy)
        fights.settle(play)
        if self.is_new and state.fight:
            rounds.open_with(play, fight.foes, self.policy)
        if first and state.fight:
            first(play, self.policy)
        rounds.fight_out(play, self.policy)
        down = [who.is_down for who in standing]
        lost = fight.hp_lost - hp
        return Ending(fight.outcome, down, fight.luck_spent - luck, lost, fight.round - began + 1)

    def trial(self, seed: str) -> Outcome:
        """Play one game of `simulate`."""
        ending = self.play(Random(seed))
        figures = {"nobody_down": not any(ending.down), "luck_spent": ending.luck_spent}
        return Outcome(ending.outcome or None, figures | {"rounds": ending.rounds})

    def quick_chance(self) -> float:
        """Give the share won of a few fights, which is quick enough for a menu."""
        dice = Random(0)
        return sum(self.play(dice).outcome == "won" for _ in range(_A_FEW)) / _A_FEW

    def estimate(self, within: float, first: Action | None = None) -> Odds:
        """Play until the chance to win, and that nobody goes down, are each known that well."""
        dice, endings = Random(0), list[Ending]()
        blows = wins = unhurt = 0
        while blows < _MOST_BLOWS:
            for _ in range(_BATCH):
                endings.append(ending := self.play(dice, first))
                wins += ending.outcome == "won"
                unhurt += not any(ending.down)
                blows += ending.rounds * self.size
            spans = (interval(count, len(endings)) for count in (wins, unhurt))
            if len(endings) >= _FEWEST and all(high - low <= 2 * within for low, high in spans):
                break
        fought = len(endings)
        return Odds(
            win=wins / fought,
            nobody_down=unhurt / fought,
            down=[sum(column) / fought for column in zip(*(e.down for e in endings), strict=True)],
            luck_spent=sum(each.luck_spent for each in endings) / fought,
            hp_lost=sum(each.hp_lost for each in endings) / fought,
            rounds=sum(each.rounds for each in endings) / fought,
            stalemate=sum(not each.outcome for each in endings) / fought,
            samples=fought,
        )
