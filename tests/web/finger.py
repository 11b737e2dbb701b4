"""Plays through the page's HTML with no browser, doing only what a tap could do."""

import json
import re

from bs4 import BeautifulSoup

_KEYPAD = re.compile(r"[0-9d+\-/,x]+")


class Typed(str):
    """A name or a note, which is all that the keyboard is for."""


def parsed(html):
    return BeautifulSoup(html, "html.parser")


class Finger:
    def __init__(self, site):
        self.site = site
        self.sheet = None
        self.look()

    def look(self):
        self._show(self.site.now)

    def _show(self, answer):
        self.state, self.parts, self.reply = (
            answer["state"],
            answer["parts"],
            answer.get("reply", ""),
        )
        self.sheet = None

    @property
    def in_view(self):
        if self.sheet is not None:
            return self.sheet
        tools = '<button data-sheet="actions">Actions</button>'
        tools += '<button data-sheet="book">Logbook</button>'
        names = ("home", "moves", "quick", "undo", "roller", "strip", "foes", "supplies", "title")
        return parsed("".join([self.reply, *(self.parts.get(name, "") for name in names), tools]))

    @property
    def text(self):
        return " ".join(self.in_view.get_text().split())

    def _post(self, address, **body):
        answer = self.site.client.post(address, json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def tap(self, *labels):
        """Tap buttons by how their words begin. A pair is a thing's kind and name."""
        for label in labels:
            if isinstance(label, tuple):
                found = self.in_view.find(attrs={"data-thing": label[0], "data-name": label[1]})
            else:
                buttons = self.in_view.select("button:not(form *)")
                named = [each for each in buttons if each.get_text().strip().startswith(label)]
                exact = (each for each in named if (each.b or each).get_text().strip() == label)
                found = next(exact, named[0] if named else None)
            assert found, f"{label} is not among: {self.text}"
            self.press(found)
        return self

    def press(self, button):
        does = {key.removeprefix("data-"): value for key, value in button.attrs.items()}
        if line := does.get("line") or does.get("die"):
            tapped = None if "sure" in does else "button"
            answer = self._post("/line", line=line, state=self.state, tapped=tapped)
        elif "script" in does:
            answer = self._post("/begin", script=does["script"], state=self.state)
        elif "form" in does:
            answer = self._post("/panel", form=json.loads(does["form"]))
        elif "sheet" in does:
            answer = self._post("/panel", sheet=does["sheet"])
        else:
            thing = button.find_parent(attrs={"data-thing": True}) or button
            answer = self._post("/panel", thing=[thing["data-thing"], thing["data-name"]])
        if "panel" in answer:
            self.sheet = parsed(answer["panel"])
        else:
            assert answer["ok"], answer["reply"]
            self._show(answer)

    def close(self):
        self.sheet = None
        return self

    def _values(self, element, chosen):
        values = {}
        for field in element.select("fieldset"):
            box = field.select_one("input, textarea")
            held = box and (box.get("value") or box.get_text().removeprefix("\n"))
            pressed = [each["value"] for each in field.select('[aria-pressed="true"]')]
            values[field["name"]] = [*pressed, *([held] if held else [])]
        for key, value in chosen.items():
            key = key.rstrip("_").replace("_before", " before").replace("_unit", " unit")
            field = element.find("fieldset", attrs={"name": key})
            assert field, f"{key} is not among {list(values)}"
            values[key] = value if isinstance(value, list) else [value]
            for each in values[key]:
                is_keyed = field.select(".stepper, [type=date]") and _KEYPAD.fullmatch(each)
                is_typed = isinstance(each, Typed) and field.select("input, textarea")
                assert is_keyed or is_typed or field.find("button", value=each), (key, each)
        return values

    def send(self, *others, download=False, file=None, **chosen):
        """Fill in the open form and send it. Gives the errors, by field."""
        element = self.in_view.select_one("form[data-asked]")
        form = json.loads(element["data-asked"]) | {"download": download}
        form["values"] = self._values(element, chosen)
        form["others"] = [self._values(element, other) for other in others]
        if file:
            form["values"][element.select_one("fieldset.file")["name"]] = [file[0]]
            asked = json.dumps({"form": form, "state": self.state, "file": file[0]})
            answer = self.site.client.post(
                "/upload", params={"with": asked}, content=file[1]
            ).json()
        else:
            answer = self._post("/form", form=form, state=self.state)
        if answer.get("ok") and element.has_attr("data-stays"):
            element.find_next_sibling().replace_with(parsed(f"<div>{answer['reply']}</div>"))
        elif answer.get("ok"):
            self._show(answer)
        return answer["errors"]

    def fill(self, *others, **chosen):
        assert self.send(*others, **chosen) == {}
        return self
