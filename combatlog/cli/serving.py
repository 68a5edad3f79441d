"""The verbs that run and follow a live table."""

import click

VERBS: tuple[click.Command, ...] = ()
