import pytest


def completed(seat, line):
    found = seat.campaign._runner.completions(line)
    return [line[: len(line) - offer.replaces] + offer.text for offer in found]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ban", ["bandage"]),
        ("mission su", ["mission success"]),
        ("help fle", ["help flee"]),
        ("bandage mae", ["bandage Maëlle"]),
        ("sheet tu", ["sheet Brother Tuck"]),
        ("sheet brother t", ["sheet Brother Tuck"]),
        ("fight 2 owlb", ["fight 2 owlbear"]),
        ("fight giant r", ["fight giant rats"]),
        ("attack wren og", ["attack wren Ogre"]),
        ("defend ta", ["defend target="]),
        ("defend target=wren,al", ["defend target=wren,Aldric"]),
        ("defend target=bro", ['defend target="Brother Tuck"']),
        ("defend luck=s", ["defend luck=save"]),
        ("rules set bandages.h", ["rules set bandages.heal"]),
        ("set dice m", ["set dice manual"]),
        ("note a", []),
    ],
)
def test_tab(keep, line, expected):
    keep("add Brother Tuck cleric", "fight ogre")
    assert completed(keep, line) == expected
