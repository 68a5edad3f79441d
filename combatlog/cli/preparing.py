"""The verbs that prepare a fight."""

from pathlib import Path

import click

from combatlog import api
from combatlog.cli import screen, views
from combatlog.cli.options import author_option, json_option, log_argument
from combatlog.events.errors import Refused
from combatlog.events.location import shown


@click.command()
@log_argument
@click.argument("file")
@author_option
@json_option
def new(log: str, file: str, author: str, as_json: bool) -> None:
    """Start a log from an encounter FILE, in TOML or JSON."""
    if Path(log).suffix.lower() in (".toml", ".json"):
        raise Refused(f"{log} looks like the encounter, but the log comes first: combatlog new LOG FILE")
    with api.create(log, file, author=author) as fight:
        if as_json:
            click.echo(screen.as_json(fight.state()))
        else:
            views.show_state(fight.state())
            screen.say(f"Created {shown(log)}. Next: {screen.program()} play {screen.argument(shown(log))}")


VERBS = (new,)
