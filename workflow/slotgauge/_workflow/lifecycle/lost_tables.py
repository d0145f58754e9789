"""Having a table written again once it is lost.

Which tables apply to a corpus is known only when it has been measured. So Snakemake cannot be told
of them, and would not miss one. Removing an output that it does know makes it run their job again.
"""

from collections.abc import Iterable
from pathlib import Path

from slotgauge._files import read_json
from slotgauge._results import layout
from slotgauge._workflow.lifecycle.ownership import COMPARED, own_manifest


def ask_for_lost_tables(folder: Path, corpora: Iterable[str]) -> None:
    def any_is_lost(names: Iterable[str], corpus: str | None = None) -> bool:
        return not all((folder / file).exists() for file in layout.table_files(names, corpus))

    for corpus in corpora:
        table_list = folder / "work" / layout.folder_name(corpus) / layout.TABLE_LIST
        if table_list.is_file() and any_is_lost(read_json(table_list), corpus):
            table_list.unlink(missing_ok=True)
    if any_is_lost(own_manifest(folder).get("tables", ())):
        (folder / COMPARED).unlink(missing_ok=True)
