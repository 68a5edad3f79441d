"""What many verbs take."""

import click


def _note_json(context: click.Context, parameter: click.Parameter, value: bool) -> bool:
    context.meta["json"] = value
    return value


log_argument = click.argument("log")
json_option = click.option("--json", "as_json", is_flag=True, callback=_note_json, help="Print JSON.")
author_option = click.option("--author", default="gm", show_default=True, help="Who the log says did it.")
