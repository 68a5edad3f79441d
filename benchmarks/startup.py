"""`combatlog state` and `combatlog do`, as whole processes, beside a Python that does nothing."""

import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import fights
from harness import interleaved, is_quick, ratios, show


def main() -> None:
    rounds = 3 if is_quick(__doc__) else 40
    program = shutil.which("combatlog", path=Path(sys.executable).parent)
    ours = [program] if program else [sys.executable, "-m", "combatlog"]
    with tempfile.TemporaryDirectory() as folder:
        log = fights.copy_of(fights.long_log(10_000), folder)
        # An editable install slows every start of its own Python, which would flatter us.
        venv.create(Path(folder, "empty"), symlinks=sys.platform != "win32")
        bare = shutil.which("python", path=Path(folder, "empty", "Scripts" if sys.platform == "win32" else "bin"))
        commands = {
            "a bare Python": [bare, "-c", "pass"],
            "this installation's Python": [sys.executable, "-c", "pass"],
            "combatlog state": [*ours, "state", log],
            "combatlog do": [*ours, "do", log, "attack raider0 by vera force"],
        }
        sides = {
            name: lambda command=command: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            for name, command in commands.items()
        }
        seconds = interleaved(sides, rounds)
    for name, samples in seconds.items():
        show(f"{name}, ms", [1000 * each for each in samples], ".0f")
    show(
        "state / this installation's Python", ratios(seconds["combatlog state"], seconds["this installation's Python"])
    )
    show("state / a bare Python", ratios(seconds["combatlog state"], seconds["a bare Python"]), most=8)


if __name__ == "__main__":
    main()
