"""The base of every model, and plain words for what is wrong with one."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from keeper.engine import dice
from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME


class Model(BaseModel):
    # Built on first use, so that a command pays only for the models that it reads.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def checked(cls, document: Any, where: str = "") -> Self:
        """Read a document that a player wrote."""
        try:
            return cls.model_validate(document, strict=True)
        except ValidationError as error:
            raise KeeperError(where + _explain(error)) from None

    def document(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def public(self, *keys: str) -> dict[str, Any]:
        """Give the named fields as JSON. A reply lists its keys, since each becomes a promise."""
        return self.model_dump(mode="json", include=set(keys))


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
    others = error.error_count() - 1
    more = f" ({others} more to mend after this.)" if others else ""
    if first["type"] == "extra_forbidden":
        return f"{shortened(key, 60)} is not a key that keeper knows.{more}"
    if first["type"] == "missing":
        return f"{key} is missing.{more}"
    if first["type"] == "value_error":
        return f"{key}: {first['ctx']['error']}{more}".removeprefix(": ")
    expected = first["msg"].split(" should ", 1)[-1].split(" after validation")[0]
    expected = expected.replace("a valid integer", "a whole number").replace("a valid ", "a ")
    expected = expected.replace("a boolean", "true or false").replace("a string", "text")
    return f"{key} should {expected}, not {shortened(repr(first['input']))}.{more}"


def _readable_roll(text: str) -> str:
    try:
        dice.parse(text)
    except KeeperError as error:
        raise ValueError(str(error)) from None
    return text


Roll = Annotated[str, AfterValidator(_readable_roll)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Count = Annotated[int, Field(ge=0, le=9999)]
Positive = Annotated[int, Field(ge=1, le=9999)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
