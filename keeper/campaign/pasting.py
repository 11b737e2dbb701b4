"""Splits pasted text into commands. A stat block stays one, however its lines were wrapped."""

from keeper.engine.commands import Registry


def commands_in(text: str, registry: Registry) -> list[str]:
    lines, commands, at = text.splitlines(), [], 0
    while at < len(lines):
        end = _end_of_command(lines, at, registry)
        commands.append("\n".join(lines[at:end]))
        at = end
    return commands


def _end_of_command(lines: list[str], first: int, registry: Registry) -> int:
    found = registry.lookup(lines[first])
    if not found or not found[0].takes_stat_block or first + 1 == len(lines):
        return first + 1
    from keeper.formats.importers.stat_blocks import has_hit_dice
    from keeper.formats.importers.stat_fields import starts_with_field

    end, depth = first + 1, 0
    while end < len(lines):
        above, line = lines[end - 1].rstrip(), lines[end].strip()
        depth += sum(map(above.count, "([")) - sum(map(above.count, ")]"))
        # A wrapped line may well begin with a verb, as `D 1-8` and `Save F1` do.
        goes_on = depth > 0 or above.endswith((",", ";", ":")) or starts_with_field(line)
        if registry.lookup(line) and not goes_on:
            break
        end += 1
    return end if has_hit_dice("\n".join(lines[first:end])) else first + 1
