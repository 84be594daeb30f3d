//! Slips with objects of classes from outside the project.

use crate::{assert_caught, assert_quiet, warned};

#[test]
fn calls_that_take_the_next_item_keep_their_order() {
    assert_caught(
        "evaluation-order",
        &[
            (
                "A.java",
                "class A { Object f(Parcel in) { «int n = in.readInt();|int n = in.readInt();|»
                   «String s = in.readString();||»
                   return new Card(«s, n|in.readString(), n|in.readString(), in.readInt()»); } }",
            ),
            (
                "A.cs",
                "class A { object F(BinaryReader r) { «|var n = r.ReadInt32();|var s = r.ReadString();»
                   return new Card(«r.ReadInt32(), r.ReadString()|n, r.ReadString()|r.ReadInt32(), s»); } }",
            ),
        ],
    );
}

#[test]
fn a_getter_stays_before_its_setter() {
    assert_caught(
        "evaluation-order",
        &[(
            "A.java",
            "class A { void f(User u) { «String old = u.getName();||»
               «u.setName(Names.NONE); log(old);|log(u.getName()); u.setName(Names.NONE);|u.setName(Names.NONE); log(u.getName());» } }",
        )],
    );
}

#[test]
fn each_round_puts_an_object_of_its_own_away() {
    assert_caught(
        "evaluation-count",
        &[
            (
                "A.java",
                "class A { void f(List<String> all, List<Row> out) { «|Row row;|Row row = new Row();»
                   for (String s : all) { «Row row = new Row();|row = new Row();|» row.setName(s); out.add(row); } } }",
            ),
            (
                "A.kt",
                "fun f(all: List<String>, out: MutableList<Row>) { «|var row: Row|val row = Row()»
                   for (s in all) { «val row = Row()|row = Row()|»
                     row.name = s
                     out.add(row) } }",
            ),
        ],
    );
}

#[test]
fn an_object_that_holds_state_stays_in_its_field() {
    assert_caught(
        "evaluation-count",
        &[(
            "A.java",
            "class A { «static final AtomicInteger N = new AtomicInteger();|static final AtomicInteger IDS = new AtomicInteger();|»
               int f() { return «N|IDS|new AtomicInteger()».incrementAndGet(); } }",
        )],
    );
}

#[test]
fn the_listener_that_is_removed_is_the_one_that_was_added() {
    assert_caught(
        "evaluation-count",
        &[
            (
                "A.java",
                "class A { «final Listener h = this::go;|final Listener own = this::go;|» void go() { Log.go(); }
                   void off(Bell bell) { bell.removeRingListener(«h|own|this::go»); } }",
            ),
            (
                "A.cs",
                "class A { «void H(int n) { Log.Go(n); }|void OnRing(int n) { Log.Go(n); }|»
                   void Off(Bell bell) { bell.Ring -= «H|OnRing|n => Log.Go(n)»; } }",
            ),
        ],
    );
}

#[test]
fn an_initialiser_does_not_use_a_field_that_is_filled_later() {
    assert_caught(
        "initialization-order",
        &[
            (
                "A.java",
                "class A { @Inject Repo repo; «||final Shelf shelf = repo.shelf();»
                   void f() { «|Shelf shelf = repo.shelf();|» «repo.shelf()|shelf|shelf».dust(); } }",
            ),
            (
                "A.java",
                "class A { Repo repo; Shelf shelf«|| = repo.shelf()»;
                   A(Repo «r|given|r») { repo = «r|given|r»; «shelf = repo.shelf();|shelf = repo.shelf();|» } }",
            ),
            (
                "A.kt",
                "class A { lateinit var repo: Repo
                   «|val shelf get() = repo.shelf()|val shelf = repo.shelf()»
                   fun f() { «repo.shelf()|shelf|shelf».dust() } }",
            ),
        ],
    );
}

#[test]
fn copies_of_an_unknown_call_may_become_one_unless_it_takes_or_makes_something() {
    let found = |call: &str| {
        let text = "class A { void f(Node n, Supplier<Node> s) { «|Node one = ~;»
            Log.a(«~|one»); Log.b(«~|one»); } }";
        warned("A.java", &text.replace('~', call))
    };
    for call in ["n.path(1)", "Registry.instance()", "requireContext()", "Instant.now()"] {
        assert_eq!(found(call), [""; 0], "{call}");
    }
    for call in ["n.nextChild()", "Nodes.create(1)", "UUID.randomUUID()", "s.get()"] {
        assert_eq!(found(call), ["evaluation-count"], "{call}");
    }
}

#[test]
fn a_clock_is_read_again_after_the_work() {
    let text = "class A { void f() { «|long now = System.nanoTime();»
        Log.start(«System.nanoTime()|now»); work(); Log.end(«System.nanoTime()|now»); } }";
    assert_eq!(warned("A.java", text), ["evaluation-count"]);
}

#[test]
fn tests_may_share_what_each_made_for_itself() {
    assert_quiet(&[
        (
            "A.java",
            "class A { «|static final Instant NOW = Instant.now();» @Test void a() { run(«Instant.now()|NOW»); } }",
        ),
        (
            "A.java",
            "class A { «|final List<Long> seen = new ArrayList<>();»
               @Test void a() { «List<Long> seen = new ArrayList<>();|» run(seen); check(seen); } }",
        ),
    ]);
}

#[test]
fn options_may_be_kept_in_a_field_that_names_their_type() {
    assert_quiet(&[(
        "A.cs",
        "class A { «|static readonly Options Neat = new() { Indents = true };»
           string F(Row row) => Json.Write(row, «new Options { Indents = true }|Neat»); }",
    )]);
}
