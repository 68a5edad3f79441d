"""The verbs that move a log from place to place."""

import io
import sys
from pathlib import Path
from typing import cast

import click

from combatlog import api
from combatlog.cli import screen
from combatlog.cli.options import json_option, log_argument


@click.command()
@log_argument
@click.option("--with-secret", is_flag=True, help="Include the dice secret. Whoever has it can foresee the dice.")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted, though an export is always JSON Lines.")
def export(log: str, with_secret: bool) -> None:
    """Write the log to standard output as JSON Lines."""
    with api.open(log) as fight:
        sys.stdout.buffer.writelines(fight.export(with_secret=with_secret))
        sys.stdout.buffer.flush()


@click.command("import")
@log_argument
@click.argument("file")
@json_option
def import_log(log: str, file: str, as_json: bool) -> None:
    """Start a log from an exported FILE, or from standard input if that is -."""
    from combatlog.readers.text import utf8_lines

    source = utf8_lines(cast(io.BufferedReader, sys.stdin.buffer), "the input") if file == "-" else Path(file)
    with api.import_log(log, source) as fight:
        last = next(fight.commits(fight.seq - 1))
    if as_json:
        click.echo(screen.as_json({"log": log, "seq": last.seq, "hash": last.hash}))
    else:
        screen.say(f"Imported {last.seq} commits into {log}.")


VERBS = (export, import_log)
