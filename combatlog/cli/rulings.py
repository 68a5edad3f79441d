"""The verbs that settle a dispute."""

import click

VERBS: tuple[click.Command, ...] = ()
