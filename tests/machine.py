"""Programs that some tests need. Without one they skip, except in CI."""

import os
import shutil

import pytest


def require(program, path=None):
    """The program's path."""
    if found := shutil.which(program, path=path):
        return found
    return (pytest.fail if os.environ.get("COMBATLOG_CI") else pytest.skip)(f"{program} is not installed")
