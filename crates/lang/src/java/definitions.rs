//! What some methods of the JDK and of Guava do, written out in Java.

use unfactor_ir::Definition as D;

pub const PREFIX: &str =
    "package library; import java.util.*; import java.nio.file.*; class Library {";

#[rustfmt::skip]
pub const ALL: &[D] = &[
    D::new("Objects", "isNull", "static <T> boolean f(T it) { return it == null; }"),
    D::new("Objects", "nonNull", "static <T> boolean f(T it) { return it != null; }"),
    D::new("Objects", "equals equal", "static <T> boolean f(T it, T other) { return it == other || it != null && it.equals(other); }"),
    D::new("Objects Preconditions", "requireNonNull checkNotNull", "static <T> T f(T it) { if (it == null) throw new NullPointerException(); return it; }"),
    D::new("Objects", "requireNonNull", "static <T> T f(T it, String text) { if (it == null) throw new NullPointerException(text); return it; }"),
    D::new("Preconditions", "checkNotNull", r#"static <T> T f(T it, String text) { if (it == null) throw new NullPointerException("" + text); return it; }"#),
    D::new("Preconditions", "checkArgument", "static void f(boolean holds) { if (!holds) throw new IllegalArgumentException(); }"),
    D::new("Preconditions", "checkArgument", r#"static void f(boolean holds, String text) { if (!holds) throw new IllegalArgumentException("" + text); }"#),
    D::new("Preconditions", "checkState", "static void f(boolean holds) { if (!holds) throw new IllegalStateException(); }"),
    D::new("Preconditions", "checkState", r#"static void f(boolean holds, String text) { if (!holds) throw new IllegalStateException("" + text); }"#),
    D::new("Strings", "isNullOrEmpty", "static boolean f(String it) { return it == null || it.isEmpty(); }"),
    D::new("String", "contains", "static boolean f(String it, String part) { return it.indexOf(part) >= 0; }"),
    D::new("String", "substring", "static String f(String it, int from) { return it.substring(from, it.length()); }"),
    D::new("String", "formatted", "static <A> String f(String it, A a) { return String.format(it, a); }"),
    D::new("String", "formatted", "static <A, B> String f(String it, A a, B b) { return String.format(it, a, b); }"),
    D::new("String", "formatted", "static <A, B, C> String f(String it, A a, B b, C c) { return String.format(it, a, b, c); }"),
    D::new("String", "formatted", "static <A, B, C, D> String f(String it, A a, B b, C c, D d) { return String.format(it, a, b, c, d); }"),
    D::new("String", "valueOf", r#"static String f(int it) { return "" + it; }"#),
    D::new("int", "toString", r#"static String f(int it) { return "" + it; }"#),
    D::new("String", "valueOf", r#"static String f(long it) { return "" + it; }"#),
    D::new("long", "toString", r#"static String f(long it) { return "" + it; }"#),
    D::new("Optional", "orElseThrow", "static <T> T f(Optional<T> it) { return it.get(); }"),
    D::new("Optional", "orElseThrow", "static <T> T f(Optional<T> it, Supplier<?> action) { if (it.isPresent()) return it.get(); throw action.get(); }"),
    D::new("Optional", "orElse", "static <T> T f(Optional<T> it, T other) { return it.isPresent() ? it.get() : other; }"),
    D::new("Optional", "orElseGet", "static <T> T f(Optional<T> it, Supplier<T> action) { return it.isPresent() ? it.get() : action.get(); }"),
    D::new("Optional", "ifPresent", "static <T> void f(Optional<T> it, Consumer<T> action) { if (it.isPresent()) action.accept(it.get()); }"),
    D::new("Collections", "sort", "static <T, C> void f(List<T> all, C order) { all.sort(order); }"),
    D::new("List ArrayList", "addFirst", "static <T> void f(List<T> all, T one) { all.add(0, one); }"),
    D::new("List ArrayList", "addLast", "static <T> void f(List<T> all, T one) { all.add(one); }"),
    D::new("Lists", "newArrayList", "static Object f() { return new ArrayList<>(); }"),
    D::new("Lists", "newLinkedList", "static Object f() { return new LinkedList<>(); }"),
    D::new("Sets", "newHashSet", "static Object f() { return new HashSet<>(); }"),
    D::new("Sets", "newLinkedHashSet", "static Object f() { return new LinkedHashSet<>(); }"),
    D::new("Maps", "newHashMap", "static Object f() { return new HashMap<>(); }"),
    D::new("Maps", "newLinkedHashMap", "static Object f() { return new LinkedHashMap<>(); }"),
    D::new("Paths", "get", "static Path f(String text) { return Path.of(text); }"),
];
