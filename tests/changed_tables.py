"""An audit's tables with other figures in them, to try the verdict's rules."""

from slotgauge._results.tables import TABLES

SOUND = {"best": 85, "open": 8, "margin": 0.9, "copied": 0.5, "disputed": 2, "disputed_high": 3}
SOUND |= {"labels": 100, "agreed": 90}


def changed_tables(results, **changes):
    """`changes` are new values of some tables' columns.

    New figures in `headline` hold without the copies too, and leave nothing to find or to plan.
    """
    tables = {name: results.table(name).assign(**changes.get(name, {})) for name in TABLES}
    if "headline" in changes:
        tables["basis"] = tables["basis"].assign(**changes["headline"] | changes.get("basis", {}))
        tables |= {name: tables[name][:0] for name in ("plan", "findings")}
    return tables
