"""Makes up a project of overloads and calls, for `names` to set against a compiler.

Most calls do not compile, and are left out.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import names


@dataclass(frozen=True)
class Language:
    imports: str
    #: One on each line.
    classes: str
    #: Each is that of a parameter and of an argument.
    types: str
    #: Parameters that no plain type gives, each after the type parameter that it needs, if any.
    parameters: str
    arguments: str
    parameter: str
    method: str
    #: The class `{name}` with the members `{own}`, and its parent with `{above}`.
    family: str
    caller: str


JAVA = Language(
    imports="import java.io.*; import java.util.*; import java.util.function.*;",
    classes="""interface Shape {}
        class Base {}
        class Heir extends Base implements Shape {}
        class Sorted implements Comparable<Sorted> { public int compareTo(Sorted o) { return 0; } }
        class Bag extends ArrayList<String> {}
        enum Mode { ON }
        record Point(int x) {}
        class Make { static <T> T any() { return null; } static final int SMALL = 1; }""",
    types="""byte; short; char; int; long; float; double; boolean; Integer; Long; Character; Double;
        Boolean; String; Object; Number; CharSequence; Serializable; Cloneable; Comparable<?>;
        int[]; long[]; String[]; Object[]; Base[]; Heir[]; int[][]; Shape; Base; Heir; Sorted; Bag;
        Mode; Enum<?>; Point; Record; List<String>; Collection<String>; Iterable<?>; Runnable;
        Supplier<String>; Class<?>; Throwable""",
    parameters="""Object... @; String... @; int... @; long... @; Base... @; <T>|T @; <T>|T[] @;
        <T extends Base>|T @; <T extends Comparable<T>>|T @; <T>|List<T> @; <T>|T... @""",
    arguments="""null; 1; 1L; 1f; 1.0; 'c'; "s"; true; -1; 1 + 1L; 'c' + 1; "s" + 1; () -> {};
        () -> "s"; Make.any(); Make.SMALL; Mode.ON; Base.class; new Heir(); new int[0]; (byte) 1;
        new Base() {}; true ? 1 : 1L; true ? null : 1; true ? new Heir() : null;
        new ArrayList<>()""",
    parameter="{type} @",
    method="{generic} void f({parameters}) {{}}",
    family="class Above{name} {{ {above} }}\nclass {name} extends Above{name} {{ {own} }}",
    caller="void call({parameters}) {{ {calls} }}",
)

CSHARP = Language(
    imports="using System; using System.Collections; using System.Collections.Generic;",
    classes="""interface IShape {}
        class Base {}
        class Heir : Base, IShape {}
        struct Cell : IShape {}
        class Bag : List<string> {}
        enum Mode { Off, On }
        record Point(int X);
        delegate void Work();
        class Money { public static implicit operator Money(int n) => new(); }
        class Word { public static implicit operator string(Word w) => ""; }
        static class Make { public const int Small = 1; public static void Go() {} }""",
    types="""sbyte; byte; short; char; int; uint; long; ulong; float; double; decimal; bool; int?;
        long?; bool?; string; object; dynamic; ValueType; Enum; Delegate; Array; IComparable;
        IFormattable; IEnumerable; IList; IEnumerable<char>; IEnumerable<object>; IEnumerable<Base>;
        IList<string>; ReadOnlySpan<char>; Span<int>; int[]; string[]; object[]; Base[]; Heir[];
        IShape; Base; Heir; Cell; Cell?; Bag; Mode; Mode?; Point; Work; Action; Func<string>; Money;
        Word; List<string>; FormattableString; Index; (int, int); (long, long)""",
    parameters="""params object[] @; params string[] @; params int[] @; in int @; int @ = 0;
        string @ = ""; <T>|T @; <T>|T[] @; <T>|IEnumerable<T> @; <T>|params T[] @""",
    arguments="""null; default; 0; 1; 300; 1L; 1u; 1f; 1.0; 1m; 'c'; "s"; $"{1}"; true; -1; 1 + 1L;
        () => {}; () => "s"; Make.Go; Make.Small; Mode.On; typeof(Base); new Heir(); new(); []; [1];
        new[] { 1 }; (1, 1); (byte)1; true ? 1 : 1L; true ? null : "s"; nameof(Base)""",
    parameter="{type} @",
    method="public void f{generic}({parameters}) {{}}",
    family="class Above{name} {{ {above} }}\nclass {name} : Above{name} {{ {own} }}",
    caller="void Call({parameters}) {{ {calls} }}",
)

KOTLIN = Language(
    imports="import java.io.Serializable",
    classes="""interface Shape
        open class Base
        class Heir : Base(), Shape
        enum class Mode { ON }
        class Bag : ArrayList<String>()
        data class Point(val x: Int)
        object Only : Shape
        fun interface Work { fun go() }
        class Job : () -> Unit { override fun invoke() {} }
        object Make { const val SMALL = 1; fun <T> any(): T = TODO(); fun go() {} }""",
    types="""Byte; Short; Char; Int; Long; Float; Double; Boolean; Int?; Long?; UInt; String;
        String?; Any; Any?; Number; CharSequence; Serializable; Cloneable; Comparable<*>; IntArray;
        Array<Int>; Array<String>; Array<out Any>; Shape; Base; Base?; Heir; Heir?; Bag; Mode;
        Enum<*>; Point; Only; Work; Job; Runnable; () -> Unit; Function<*>; List<String>; List<Int>;
        MutableList<String>; Collection<String>; Iterable<*>; Nothing?""",
    parameters="""vararg @: Any?; vararg @: String; vararg @: Int; @: Int = 0; @: String = "";
        <T>|@: T; <T : Any>|@: T; <T : Base>|@: T; <T>|@: List<T>; <T>|@: Array<T>""",
    arguments="""null; 1; 3000000000; 1L; 1u; 1f; 1.0; 'c'; "s"; true; -1; 1 + 1L; {}; Make::go;
        Make.any(); Make.SMALL; Mode.ON; Only; Heir(); listOf("s"); arrayOf("s"); intArrayOf(1);
        *arrayOf("s"); object : Base() {}; if (true) Heir() else null; 1.toByte()""",
    parameter="@: {type}",
    method="fun {generic} f({parameters}) {{}}",
    family="open class Above{name} {{\n{above}\n}}\nclass {name} : Above{name}() {{\n{own}\n}}",
    caller="fun call({parameters}) {{\n{calls}\n}}",
)

LANGUAGES = {"java": JAVA, "cs": CSHARP, "kt": KOTLIN}


def items(text: str) -> list[str]:
    return re.split(r";\s+", text)


def family(language: Language, chance: random.Random, name: str) -> str:
    """Two or three overloads, of which one may be inherited, and a call with each argument."""
    plain = [language.parameter.format(type=it) for it in items(language.types)]
    chosen = chance.sample(plain + items(language.parameters), chance.choice((2, 2, 3)))
    methods = []
    for generic, _, parameter in (it.rpartition("|") for it in chosen):
        methods.append(
            language.method.format(generic=generic, parameters=parameter.replace("@", "a"))
        )
    inherited = chance.choice((0, 0, 1))
    variables = [f"v{at}" for at in range(len(plain))]
    declared = ", ".join(it.replace("@", own) for it, own in zip(plain, variables, strict=True))
    calls = "\n".join(f"f({it});" for it in [*variables, *items(language.arguments)])
    own = [*methods[inherited:], language.caller.format(parameters=declared, calls=calls)]
    return language.family.format(name=name, above="".join(methods[:inherited]), own="\n".join(own))


def write(folder: Path, suffix: str, count: int, seed: int) -> None:
    language, chance = LANGUAGES[suffix], random.Random(seed)
    texts = {re.findall(r"[A-Z]\w*", it)[0]: it for it in language.classes.splitlines()}
    texts |= {f"Case{at}": family(language, chance, f"Case{at}") for at in range(count)}
    for name, text in texts.items():
        (folder / f"{name}.{suffix}").write_text(f"{language.imports}\n{text}\n")


def run(root: Path, suffix: str, count: int, seed: int) -> None:
    with TemporaryDirectory() as folder:
        write(Path(folder), suffix, count, seed)
        names.run(root, Path(folder))
