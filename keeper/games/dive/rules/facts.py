"""Every kind of fact that Dungeon Dive records."""

from keeper.engine.facts import Payload, Routine


class Stance(Payload):
    kind = "stance"


class Draft(Payload):
    kind = "draft"


class Ability(Payload):
    kind = "ability"


class Damage(Routine):
    kind = "damage"


class Skill(Payload):
    kind = "skill"


class Heal(Routine):
    kind = "heal"


class Deploy(Payload):
    kind = "deploy"


class Lead(Payload):
    kind = "lead"


class Turn(Routine):
    kind = "turn"


class Wall(Payload):
    kind = "wall"
