//! What some members of the standard library do, written out in C#.

use unfactor_ir::Definition as D;

use super::library::{COLLECTIONS, NUMBERS};

pub const PREFIX: &str = "namespace Library; class Library {";

#[rustfmt::skip]
pub const ALL: &[D] = &[
    D::new("ArgumentNullException", "ThrowIfNull", "static void F<T>(T it) { if (it is null) throw new ArgumentNullException(nameof(it)); }"),
    D::new(NUMBERS, "HasValue", "static bool F<T>(T it) => it is not null;"),
    D::new("this Object", "ReferenceEquals", "static bool F<T>(T it, T nothing) => it is null;"),
    D::new("this Object", "ReferenceEquals", "static bool F<T>(T nothing, T it) => it is null;"),
    D::new("boolean", "GetValueOrDefault", "static bool F(bool? it) => it ?? false;"),
    D::new("int", "GetValueOrDefault", "static int F(int? it) => it ?? 0;"),
    D::new("int", "GetValueOrDefault", "static int F(int? it, int other) => it ?? other;"),
    D::new("int", "ToString", r#"static string F(int it) => $"{it}";"#),
    D::new("long", "ToString", r#"static string F(long it) => $"{it}";"#),
    D::new("String", "Empty", r#"static string F() => "";"#),
    D::new("String", "IsNullOrEmpty", "static bool F(string? it) => it == null || it.Length == 0;"),
    D::new("String", "Contains", "static bool F(string it, char one) => it.IndexOf(one) >= 0;"),
    D::new("String", "Contains", "static bool F<T>(string it, T part, StringComparison how) => it.IndexOf(part, how) >= 0;"),
    D::new("String", "Substring", "static string F(string it, int start) => it[start..];"),
    D::new("String", "Substring", "static string F(string it, int zero, int count) => it[zero..count];"),
    D::new("String", "Substring", "static string F(string it, int start, int count) => it[start..(start + count)];"),
    D::new("Array", "Empty", "static T[] F<T>() => [];"),
    D::new(COLLECTIONS, "ToArray", "static T[] F<T>(List<T> all) => [.. all];"),
    D::new(COLLECTIONS, "ToList", "static List<T> F<T>(List<T> all) => [.. all];"),
    D::new("List", "ForEach", "static void F<T>(List<T> all, Action<T> action) { foreach (var one in all) action(one); }"),
    D::new(COLLECTIONS, "Any Exists", "static bool F<T>(List<T> all, Func<T, bool> action) { foreach (var one in all) if (action(one)) return true; return false; }"),
    D::new(COLLECTIONS, "All TrueForAll", "static bool F<T>(List<T> all, Func<T, bool> action) { foreach (var one in all) if (!action(one)) return false; return true; }"),
];
