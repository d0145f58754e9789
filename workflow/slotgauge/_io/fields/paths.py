"""Fields that `--keys` names by a path into each record, such as `result.labels[0]`."""

import re
from contextlib import suppress

from slotgauge._io.containers.json_records import has_records
from slotgauge._io.containers.records import at_path
from slotgauge._io.source import Source

_ROLES_IN_A_RECORD = ("text", "words", "labels", "intent", "id", "group", "split")


def follow_paths(source: Source) -> bool:
    """Give each record a key for each path, which any reader then finds. Return if there is one."""
    named = [source.keys[role] for role in _ROLES_IN_A_RECORD if role in source.keys]
    is_followed = False
    for path in named:
        outer, *steps = re.split(r"[.\[]", path)
        may_be_a_path = steps and not source.path.is_dir() and has_records(source.file)
        for record in source.records if may_be_a_path else ():
            if path not in record:
                with suppress(LookupError):
                    record[path], is_followed = at_path(record, path), True
                record.pass_over(outer)
    return is_followed
