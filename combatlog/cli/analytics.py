"""The verbs that look back on a session."""

from pathlib import Path

import click

from combatlog.cli.options import json_option, log_argument

as_played_option = click.option(
    "--as-played", is_flag=True, help="Count every action as it was first played, even if undone or amended."
)


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@as_played_option
@click.option("--csv", type=Path, metavar="FOLDER", help="Write the tidy tables as CSV files.")
@click.option("--parquet", type=Path, metavar="FOLDER", help="Write them as Parquet files.")
@click.option("--sqlite", type=Path, metavar="FILE", help="Write them as a database, for Datasette or SQL.")
@json_option
def stats(
    logs: tuple[str, ...], as_played: bool, csv: Path | None, parquet: Path | None, sqlite: Path | None, as_json: bool
) -> None:
    """Sum up a fight or a campaign: who did what, and why anyone fell."""
    from combatlog.cli import figures

    if not figures.show_stats(logs, (csv, parquet, sqlite), as_played=as_played, as_json=as_json):
        click.get_current_context().exit(1)


@click.command()
@log_argument
@click.option("--by", metavar="CREATURE", help="Only what it dealt.")
@click.option("--to", metavar="CREATURE", help="Only what it took.")
@click.option("--weapon", metavar="WEAPON", help="Only this weapon's.")
@click.option("--round", type=int, metavar="N", help="One round.")
@as_played_option
@json_option
def ledger(
    log: str, by: str | None, to: str | None, weapon: str | None, round: int | None, as_played: bool, as_json: bool
) -> None:
    """List the hits behind the stats, each with its action's number."""
    from combatlog.cli import figures

    wanted = {"attacker": by, "victim": to, "weapon": weapon, "round": round}
    figures.show_ledger(log, wanted, as_played=as_played, as_json=as_json)


@click.command()
@log_argument
@click.option("--as", "viewer", default="gm", metavar="PLAYER", help="Only what this player has seen.")
@click.option("--markdown", is_flag=True, help="Print a short recap for a chat channel instead.")
@click.option("-o", "--output", metavar="FILE", help="Where to write it; - is standard output.  [default: LOG.html]")
@as_played_option
@json_option
def report(log: str, viewer: str, markdown: bool, output: str | None, as_played: bool, as_json: bool) -> None:
    """Write a recap to share: one HTML file, with charts and the replay."""
    from combatlog.cli import recaps

    if as_played and viewer != "gm":
        raise click.UsageError("A player's report is of the corrected history. Give --as or --as-played, but not both.")
    if as_json and output == "-":
        raise click.UsageError("Give --json or `--output -`, but not both: each takes standard output.")
    markdown = markdown or (output or "").lower().endswith(".md")
    recaps.write(log, viewer, output, as_markdown=markdown, as_played=as_played, as_json=as_json)


VERBS = (stats, ledger, report)
