"""Has Roslyn refactor the C# files of a folder, through `Refactor.cs`."""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import dotnet
from bench.ides.edit import Edit
from bench.measure import CommandError

# Each action by the name of its provider, with the types that may name it. Some have no name.
ACTIONS = {
    "Rename": "Rename",
    "ExtractMethod": "Extract Method",
    "ConvertLocalFunctionToMethod": "Extract Method",
    "IntroduceVariable": "Extract Variable|Extract Attribute",
    "InlineTemporary": "Inline Variable",
    "InlineMethod": "",
    "InvertIf": "Invert Condition",
    "InvertConditional": "Invert Condition",
    "InvertLogical": "",
    "MergeNestedIfStatements": "Merge Conditional",
    "MergeConsecutiveIfStatements": "Merge Conditional",
    "SplitIntoNestedIfStatements": "Split Conditional",
    "SplitIntoConsecutiveIfStatements": "Split Conditional",
    "UseImplicitType": "Change Variable Type",
    "UseExpressionBody": "",
    "UseNamedArguments": "",
    "MoveDeclarationNearReference": "",
    "MoveType": "",
    "ConvertIfToSwitch": "",
    "ConvertForEachToFor": "",
    "ConvertAutoPropertyToFullProperty": "",
    "ConvertConcatenationToInterpolatedString": "",
    "ReplaceConditionalWithStatements": "",
    "ReplaceMethodWithProperty": "",
    "ReplacePropertyWithMethods": "",
}
LIBRARIES = [
    "Microsoft.CodeAnalysis",
    "Microsoft.CodeAnalysis.CSharp",
    "Microsoft.CodeAnalysis.Workspaces",
    "System.Composition.AttributedModel",
]


def edits(folder: Path, seed: int, count: int, actions: list[str]) -> Iterator[Edit]:
    with tempfile.TemporaryDirectory() as scratch:
        # The SDK has Roslyn's refactorings for the sake of `dotnet format`.
        for library in (dotnet.sdk() / "DotnetTools" / "dotnet-format").glob("*.dll"):
            shutil.copy(library, scratch)
        references = [f"-r:{library}.dll" for library in LIBRARIES]
        source = Path(__file__).with_name("Refactor.cs")
        build = [*dotnet.compiler(Path(scratch)), *references, source]
        if subprocess.run(build, cwd=scratch, env=dotnet.ENVIRONMENT, check=False).returncode:
            raise CommandError(f"this SDK does not compile {source.name}")
        command = ["dotnet", "main.dll", str(folder), str(seed), str(count), *actions]
        printed = subprocess.check_output(command, cwd=scratch, env=dotnet.ENVIRONMENT)
    return (Edit(**json.loads(line)) for line in printed.splitlines())
