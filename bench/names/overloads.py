"""Makes up a project of overloads and calls, for `names` to set against a compiler.

Most calls do not compile, and are left out.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path


@dataclass(frozen=True)
class Form:
    """A way to declare the overloads `{f}` and to call them."""

    #: One that is declared near the caller, and one further away.
    near: str
    far: str
    #: The class `{name}` with its `{caller}`, and the overloads.
    family: str
    call: str = "{f}({arguments});"
    parameters: int = 1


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
    caller: str
    forms: dict[str, Form]


def inherited(method: str, family: str) -> dict[str, Form]:
    return {"one": Form(method, method, family), "two": Form(method, method, family, parameters=2)}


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
    caller="void call({parameters}) {{ {calls} }}",
    forms=inherited(
        "{generic} void {f}({parameters}) {{}}",
        "class Above{name} {{ {far} }}\nclass {name} extends Above{name} {{\n{near}\n{caller} }}",
    ),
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
    caller="void Call({parameters}) {{ {calls} }}",
    forms={
        **inherited(
            "public void {f}{generic}({parameters}) {{}}",
            "class Above{name} {{ {far} }}\nclass {name} : Above{name} {{\n{near}\n{caller} }}",
        ),
        "receiver": Form(
            near="public static void {f}{generic}(this {parameters}) {{}}",
            far="public static void {f}{generic}(this {parameters}) {{}}",
            family="""static class Far{name} {{ {far} }}
                namespace Inner {{ static class Near{name} {{\n{near} }}
                class {name} {{ {caller} }} }}""",
            call="({arguments}).{f}();",
        ),
        "member": Form(
            near="public static void {f}{generic}(this {name} own, {parameters}) {{}}",
            far="public void {f}{generic}({parameters}) {{}}",
            family="static class Near{name} {{\n{near} }}\nclass {name} {{ {far}\n{caller} }}",
            call="this.{f}({arguments});",
        ),
    },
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
    caller="fun call({parameters}) {{\n{calls}\n}}",
    forms={
        **inherited(
            "fun {generic} {f}({parameters}) {{}}",
            """open class Above{name} {{\n{far}\n}}
                class {name} : Above{name}() {{\n{near}\n{caller}\n}}""",
        ),
        "receiver": Form(
            near="fun {generic} ({type}).{f}() {{}}",
            far="fun {generic} ({type}).{f}() {{}}",
            family="{near}\nclass {name} {{\n{far}\n{caller}\n}}",
            call="({arguments}).{f}();",
        ),
        "member": Form(
            near="fun {generic} {name}.{f}({parameters}) {{}}",
            far="fun {generic} {f}({parameters}) {{}}",
            family="{near}\nclass {name} {{\n{far}\n{caller}\n}}",
            call="this.{f}({arguments});",
        ),
    },
)

LANGUAGES = {"java": JAVA, "cs": CSHARP, "kt": KOTLIN}
WIDE = re.compile(r"\b(?:[Oo]bject|Any|Number|Long|long\?)(?![\w\[])")


def items(text: str) -> list[str]:
    return re.split(r";\s+", text)


def overload(template: str, name: str, chosen: list[str]) -> str:
    generics, _, parameters = zip(*(it.rpartition("|") for it in chosen), strict=True)
    return template.format(
        f=f"f{name}",
        name=name,
        generic=max(generics),
        parameters=", ".join(it.replace("@", f"a{at}") for at, it in enumerate(parameters)),
        type=parameters[0].removeprefix("@: "),
    )


def family(language: Language, form: Form, chance: random.Random, name: str) -> str:
    """Two or three overloads, of which one may be further away, and many calls of them."""
    plain = [language.parameter.format(type=it) for it in items(language.types)]
    variables = [f"v{at}" for at in range(len(plain))]
    declared = ", ".join(it.replace("@", own) for it, own in zip(plain, variables, strict=True))
    choices = plain + items(language.parameters)
    if form.call.startswith("({arguments})"):
        choices = [it for it in choices if not re.search(r"=|vararg|params", it)]
    firsts = chance.sample(choices, chance.choice((2, 2, 3)))
    signatures = [[it] for it in firsts]
    arguments = [*variables, *items(language.arguments)]
    if form.parameters == 2:
        # Few calls would compile if both arguments were drawn blindly.
        leading = chance.sample([*plain[:6], *(it for it in plain if WIDE.search(it))], 2)
        signatures = [[chance.choice(leading), it] for it in firsts]
        fitting = [variables[plain.index(it)] for it in leading] + variables[:6]
        arguments = [f"{chance.choice(fitting)}, {it}" for it in arguments]
    apart = chance.choice((0, 0, 1))
    calls = "\n".join(form.call.format(f=f"f{name}", arguments=it) for it in arguments)
    return form.family.format(
        name=name,
        far="".join(overload(form.far, name, it) for it in signatures[:apart]),
        near="\n".join(overload(form.near, name, it) for it in signatures[apart:]),
        caller=language.caller.format(parameters=declared, calls=calls),
    )


def write(folder: Path, suffix: str, count: int, seed: int) -> None:
    language, chance = LANGUAGES[suffix], random.Random(seed)
    texts = {re.findall(r"[A-Z]\w*", it)[0]: it for it in language.classes.splitlines()}
    for at, (title, form) in zip(range(count), cycle(language.forms.items())):
        name = f"{title.capitalize()}{at}"
        texts[name] = family(language, form, chance, name)
    for name, text in texts.items():
        (folder / f"{name}.{suffix}").write_text(f"{language.imports}\n{text}\n")
