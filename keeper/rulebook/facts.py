"""The facts that house rules record."""

from keeper.engine.facts import Event, Payload, safe


class RulesChanged(Payload, kind="rules"):
    recapped = False
    change: str = ""

    def notation(self, event: Event) -> list[str]:
        return [f"(house: {safe(self.change or event.text)})"]
