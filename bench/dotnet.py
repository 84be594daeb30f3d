"""Finds the newest .NET SDK of the `dotnet` on the path."""

from __future__ import annotations

import json
import os
import re
import subprocess
from pathlib import Path

from bench.measure import Command, CommandError

ENVIRONMENT = {**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}


def sdk() -> Path:
    printed = subprocess.check_output(["dotnet", "--list-sdks"], env=ENVIRONMENT, text=True)
    listed = re.findall(r"(\S+) \[(.*)\]", printed)
    if not listed:
        raise CommandError("dotnet has no SDK")
    version, folder = listed[-1]
    return Path(folder, version)


def compiler(folder: Path) -> Command:
    """It makes `main.dll` there. A project would want packages from the network."""
    home = sdk()
    major = home.name.split(".")[0]
    framework = {"name": "Microsoft.NETCore.App", "version": f"{major}.0.0"}
    settings = json.dumps({"runtimeOptions": {"framework": framework}})
    (folder / "main.runtimeconfig.json").write_text(settings)
    pack = max(home.parent.parent.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*"))
    references = [f"-r:{library}" for library in pack.glob("ref/*/*.dll")]
    program = home / "Roslyn" / "bincore" / "csc.dll"
    return ["dotnet", program, "-nologo", "-warn:0", "-out:main.dll", *references]
