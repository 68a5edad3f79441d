"""Where the `combatlog` program starts."""

import gc


def main() -> None:
    # Imports make no garbage. Sparing the collector from searching them, now and at the exit, saves an eighth of a run.
    gc.disable()
    from combatlog.cli.main import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    main()
