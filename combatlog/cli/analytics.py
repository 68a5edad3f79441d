"""The verbs that look back on a session."""

import click

VERBS: tuple[click.Command, ...] = ()
