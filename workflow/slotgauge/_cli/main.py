"""The list of commands, and how errors reach the user."""

import atexit
import gc
import io
import signal
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from slotgauge._cli import (
    agreeing,
    atlas,
    auditing,
    checking,
    converting,
    diffing,
    grammars,
    printing,
    reviewing,
    scoring,
    splitting,
)
from slotgauge._errors import SlotgaugeError
from slotgauge._files import STOP_SIGNALS
from slotgauge._version import __version__


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _show_flags_without_a_value(self, ctx)
        return super().parse_args(ctx, args)


def _show_flags_without_a_value(command: Any, ctx: Any) -> None:
    """Typer's help would show `<bool>` after each, as if it took a value."""
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _show_flags_without_a_value(subcommand, ctx)


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.command()(auditing.audit)
app.command()(checking.check)
app.command()(diffing.diff)
app.command()(splitting.split)
app.command()(scoring.score)
app.command()(agreeing.agree)
app.command()(converting.convert)
app.command()(atlas.atlas)
app.command()(auditing.init)
app.command(context_settings={"ignore_unknown_options": True})(auditing.run)
app.add_typer(reviewing.app, name="review")
app.add_typer(grammars.app, name="grammar")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"slotgauge {__version__}")
        raise typer.Exit


@app.callback()
def _slotgauge(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find out how good a slot-tagging corpus is as a benchmark."""


def main() -> None:
    # A corpus is millions of small objects that all stay alive, so a search for garbage is a
    # quarter of a command's time and frees nothing.
    gc.disable()
    atexit.register(gc.freeze)  # Python searches once more as it exits
    for number in STOP_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # under `nohup`, SIGHUP stays ignored
            signal.signal(number, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="slotgauge")
    except SlotgaugeError as error:
        sys.exit(printing.error_text(error))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else error
        sys.exit(f"Error: {cause}")
    except ModuleNotFoundError as error:  # an install for CI has only what a few commands need
        sys.exit(
            f"Error: this command needs {error.name}. Install slotgauge with its dependencies."
        )
    except MemoryError:
        sys.exit("Error: there is not enough memory. Allow more, or use a smaller file.")
