//! The members of C#'s `extension` blocks.

use crate::{assert_folded, assert_shown};

#[test]
fn a_block_declares_what_a_this_parameter_does() {
    assert_folded(&[(
        "E.cs",
        "static class E {\n«public static T Second<T>(this List<T> xs) where T : class => xs[1];|extension<T>(List<T> xs) where T : class {\npublic T Second() => xs[1];\n}»\n}",
    )]);
    assert_shown(&[
        (
            "E.cs",
            "static class E {\n«public static int Size(this string s) => s.Length;|extension(string s) {\npublic int Size() => s.Length + 1;\n}»\n}",
        ),
        (
            "E.cs",
            "static class E {\n«public static void Put(this Box b) => Log.Put(b);|extension(object b) {\npublic void Put() => Log.Put(b);\n}»\n}",
        ),
    ]);
}

#[test]
fn the_members_of_a_block_are_compared_one_by_one() {
    assert_folded(&[
        (
            "E.cs",
            "static class E {\nextension(string «s|text») {\npublic int Size => «s|text».Length;\npublic static string Blank => \"\";\n}\n}",
        ),
        (
            "E.cs",
            "static class E {\nextension(string s) {\npublic bool «IsBlank|IsVoid»() => s.Length == 0;\npublic void Show() => Log.Put(s.«IsBlank|IsVoid»());\n}\n}",
        ),
    ]);
    assert_shown(&[
        ("E.cs", "static class E {\nextension(«int|long») {\npublic static int Zero() => 0;\n}\n}"),
        ("E.cs", "static class E {\nextension(«|ref »Box b) {\npublic int Size => b.N;\n}\n}"),
        (
            "E.cs",
            "static class E {\n«|[Obsolete] »extension(Box b) {\npublic int Size => b.N;\n}\n}",
        ),
        (
            "E.cs",
            "static class E {\nextension(Box b) {\n#if «OLD|NEW»\npublic int Size => b.N;\n#endif\n}\n}",
        ),
    ]);
}
