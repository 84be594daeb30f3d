//! What a front end knows of its language's meaning and standard library.
//!
//! Lists of names are words in one string. Types go by their shared names: `int`, `String`, `List`.

use bitflags::bitflags;

use crate::{Binders, Generator, Member};

#[derive(Debug)]
pub struct Library {
    /// The language's own table of calls, and that of its platform.
    pub tables: &'static [&'static [Calls]],
    /// Whether a name is spelled as only constants are.
    pub names_constant: fn(&str) -> bool,
    /// The other static members that never change: classes, each list with the names of theirs. A `*`
    /// is any text, and alone also takes in the members of nested classes.
    pub constants: &'static [(&'static str, &'static str)],
    /// The type under which the tables list what a class literal has.
    pub class_literal: &'static str,
    pub sizes: Sizes,
    /// None if a for-each loop does more than these calls, such as cast each element.
    pub iteration: Option<Iteration>,
    pub definitions: &'static [Definition],
    /// What stands before a definition, and a `}` after it, to make a file of it.
    pub definition_prefix: &'static str,
    /// The calls that an operator can spell in some places only.
    pub synonyms: &'static [(&'static str, Synonym)],
    /// The calls that are given a test, by what they make of it.
    pub predicates: &'static [(&'static str, Predicate)],
    /// The types of variables that a bare list of elements can fill, each with the type that it makes.
    pub collection_literals: &'static [(&'static str, &'static str)],
    /// The getter and setter that a property from outside the project may be a short way to call.
    pub accessor_names: fn(&str) -> Option<[String; 2]>,
    /// The keyword that a built-in class goes by, given the class's name as it is written.
    pub keyword_for: fn(&str) -> Option<&'static str>,
    /// The interfaces of one method, or the delegates, that a lambda can be.
    pub function_types: &'static str,
    /// The methods that run one of those, where they have names of their own.
    pub function_calls: &'static str,
    /// The functions whose lambda has a new object as its `this`, with that object's type.
    pub builders: &'static [(&'static str, &'static str)],
    pub foreign_names: fn(Member<'_>) -> ForeignNames,
    pub generator: Option<Generator>,
    pub binders: &'static Binders,
    /// The modifiers that change nothing that runs, as long as the code compiles and binds alike.
    pub inert_modifiers: &'static str,
    /// Those of them that let a function be called without a dot, ahead of any extension.
    pub call_form_modifiers: &'static str,
    pub inert_annotations: &'static str,
    /// The directives, without their `#`, that change nothing, and those that choose among code.
    pub inert_directives: &'static str,
    pub conditional_directives: &'static str,
    /// The annotations that only say whether a value may be null.
    pub nullness_annotations: &'static str,
    /// The annotations that a method must have in order to hold some code.
    pub enabling_annotations: &'static str,
    /// The other annotations by which no framework looks for members.
    pub compiler_annotations: &'static str,
    /// The annotations of a class for which the order of its fields counts.
    pub ordering_annotations: &'static str,
    /// Those for which code is generated that compares, prints or fills all of its own fields.
    pub listing_annotations: &'static str,
    /// The exceptions that the compiler makes code catch or declare, and that no unchecked one extends.
    pub checked_exceptions: &'static str,
    /// The checked exceptions that unchecked ones extend too.
    pub root_exceptions: &'static str,
    /// The annotations that let a member throw checked exceptions without declaring them.
    pub throwing_annotations: &'static str,
    /// The opaque constructs that say whether the arithmetic written inside them may overflow.
    pub overflow_contexts: &'static str,
    /// The opaque constructs whose value depends on a type alone.
    pub constant_constructs: &'static str,
    /// The annotation of a parameter whose default is the name of the member that calls.
    pub caller_annotation: &'static str,
    /// The modifier or annotation of a field that other threads may change between two reads.
    pub volatile_mark: &'static str,
    /// The modifier of a field whose read fails until it is assigned.
    pub late_modifier: &'static str,
    /// The modifier that makes a field a constant of the compiler.
    pub constant_modifier: &'static str,
    /// The modifiers for which the compiler adds members to a class.
    pub generating_modifiers: &'static str,
    /// The generated method that copies an object, with other values for the components it names.
    pub copying_method: &'static str,
    /// The calls and operators that make a tuple of their operands, in that order.
    pub tuple_makers: &'static str,
    /// The modifier of a nested object whose members its class has as its own.
    pub companion_modifier: &'static str,
    /// The modifiers of a class that each platform declares in a file of its own.
    pub platform_modifiers: &'static str,
    /// The field in which other languages find the one instance of an object.
    pub instance_field: &'static str,
    /// The keywords that call a constructor in place of its class's name.
    pub nameless_constructor_calls: &'static str,
    /// The keyword of a constructor that does not spell out its class's name.
    pub constructor_keyword: &'static str,
    /// The modifiers and opaque statements that keep a body from running in its caller's place.
    pub deferring: &'static str,
    /// The opaque statement that hands a value to whoever walks the method's result, or else ends it.
    pub handing_out: &'static str,
    /// The modifier of a method that runs in its caller's place if the caller waits for it.
    pub suspending_modifier: &'static str,
    /// The calls on a task that only say where the code that awaits it goes on.
    pub await_options: &'static str,
    /// The calls that have another overload or result if their lambda gives no value.
    pub result_takers: &'static str,
    /// The calls whose last argument is used only if a value is missing, and is evaluated in any case.
    pub fallback_takers: &'static str,
    /// The calls whose result throws when it is changed: types, each list with the names of theirs.
    pub frozen_results: &'static [(&'static str, &'static str)],
    /// The classes whose objects only seem to hold no state, and go wrong if two threads use one.
    pub unshared_types: &'static str,
    /// The types that share their name with a read-only one in other languages, but have other calls.
    pub mutable_variants: &'static str,
    /// The imported names that are used without being written, such as operators, each list with the
    /// keyword that their uses have, if any.
    pub unwritten_imports: &'static [(&'static str, Option<&'static str>)],
    /// The calls that answer alike when their receiver and their argument change places.
    pub symmetric_calls: &'static str,
    /// Those of its calls that do not fail for a null argument.
    pub null_takers: &'static str,
    /// Those of its calls that print or compare the objects that they are given, or that those hold.
    pub inspectors: &'static str,
    /// The calls and operators that mean one thing for a type and another for its supertype.
    pub type_bound_calls: &'static str,
    /// The methods that every object has.
    pub universal_methods: &'static str,
    /// The members that the runtime or the compiler finds by name.
    pub hooks: &'static [Hooks],
    /// The calls, annotations and named arguments that find a member by a string.
    pub lookups: &'static str,
    /// The calls on a class that find a file from its package.
    pub relative_lookups: &'static str,
    /// The calls and properties that give the class of an object.
    pub class_getters: &'static str,
    /// The annotations that publish the name of what they mark, unless they are given one.
    pub naming_annotations: &'static str,
    /// The annotations of a class that do the same for each of its fields.
    pub publishing_annotations: &'static str,
    /// The annotations of a class whose object a container offers under the class's name, with a
    /// small first letter.
    pub component_annotations: &'static str,
    /// The annotations of a method that a framework calls on each object of its class.
    pub handler_annotations: &'static str,
    /// The annotations of a class for which a framework runs code around each call of its methods.
    pub wrapping_annotations: &'static str,
    /// The modifier of a method that is linked by the full name of its class.
    pub native_modifier: &'static str,
    /// The first words of the methods that by convention only answer a question.
    pub query_verbs: &'static str,
    /// The calls that by convention take the next item from their receiver. A `*` is any text.
    pub taking_calls: &'static str,
    /// Those that take a listener off their receiver.
    pub removing_calls: &'static str,
    /// Those that give something new each time.
    pub making_calls: &'static str,
    /// The calls, members and classes that by convention, given nothing, tell the time.
    pub clocks: &'static str,
    /// Those that depend on chance or on the thread.
    pub momentary_names: &'static str,
    /// The calls that make a delegate which does not ask for its variable's name.
    pub nameless_delegates: &'static str,
    /// The packages whose classes the tables describe. A `*` is any text.
    pub known_packages: &'static str,
    /// The packages that every file sees.
    pub default_imports: &'static str,
    /// Other packages, each with its classes that those offer under the same name.
    pub aliased_classes: &'static [(&'static str, &'static str)],
    /// Whether a file is named after its class.
    pub files_name_classes: bool,
    /// Whether a selection, an index or an operator may run code of the project.
    pub has_properties: bool,
    /// Whether a variable or field that holds a function is called like a method.
    pub calls_values: bool,
    /// Whether a method's name, without a call, is a value.
    pub has_method_groups: bool,
    /// Whether functions and properties may live outside classes.
    pub has_top_level_members: bool,
    pub extensions: Extensions,
    /// Whether an override takes the default arguments of what it overrides.
    pub inherits_defaults: bool,
    /// Whether a class has the members of its interfaces without declaring them.
    pub inherits_from_interfaces: bool,
    /// Whether it has the classes that are nested in them too.
    pub inherits_classes_from_interfaces: bool,
    /// Whether a class finds its private members on objects of its subclasses too.
    pub inherits_private_members: bool,
    /// Whether all the classes within one outermost class see each other's private members.
    pub shares_private_members: bool,
    /// Whether a name means a variable in sight rather than a class, however much nearer that is.
    pub variables_obscure_classes: bool,
    /// Whether an overload that fits a call rules out those of its class's parents, however exact.
    pub prefers_nearest_overloads: bool,
    /// Whether an overload that needs no boxing or variadic arguments wins over a more exact one.
    pub overloads_in_phases: bool,
    /// Whether classes may share a name if they differ in their number of type parameters.
    pub overloads_classes: bool,
    /// Whether a call on an object passes over static overloads, and one on a class over the others.
    pub overloads_by_receiver: bool,
    /// Whether a call that writes no type arguments can have them from its arguments alone.
    pub infers_from_arguments: bool,
    /// Whether a `?` on a type that is no struct only informs the compiler's warnings.
    pub hints_at_nulls: bool,
    /// Whether type arguments are gone at run time, so that no code depends on them.
    pub erases_type_arguments: bool,
    /// Whether a generic class has its static fields once for each choice of type arguments.
    pub copies_static_fields: bool,
    /// Whether its whole package sees a protected member.
    pub protected_includes_package: bool,
    /// Whether a comparison with a null number is false, rather than an error.
    pub compares_null_numbers: bool,
    /// Whether `a?.b.c()` skips `c` too when `a` is null.
    pub null_skips_chain: bool,
    /// Whether a class's initialisers run before its parent's constructor.
    pub initializes_before_parent: bool,
    /// Whether `break` leaves a switch, rather than the loop around it.
    pub breaks_from_switch: bool,
    /// Whether a switch that gives a value may lack a case, and then throws.
    pub switch_may_miss: bool,
    /// Whether the labels of a switch that bind nothing are constants, all different.
    pub has_distinct_labels: bool,
    /// Whether a pattern that is only a name may be a type as well as a constant.
    pub types_are_patterns: bool,
    /// Whether a handler may name several types, and none may follow one that covers its own.
    pub joins_catches: bool,
    /// Whether a lambda gives the value of its last statement.
    pub lambdas_give_last: bool,
    /// Whether a package sees what the packages around it hold.
    pub packages_nest: bool,
    /// The keyword by which a file imports a package for all files. If there is one, the build may do so too.
    pub global_import: Option<&'static str>,
    /// What stands before a name that is looked up from the outermost package.
    pub root_qualifier: Option<&'static str>,
    /// Whether a method overrides another without saying so.
    pub overrides_silently: bool,
    /// Whether a call may name the parameters that its arguments are for.
    pub has_named_arguments: bool,
    /// Whether an assignment may copy an object that can change.
    pub has_structs: bool,
    /// The library's types whose index gives a copy of an element.
    pub copying_indexers: &'static str,
    /// The library's types through which an array can neither be changed nor told from its copy.
    pub read_only_views: &'static str,
    /// The library's structs whose methods change them.
    pub changing_structs: &'static str,
    /// The types that a whole number without a suffix has: the first that holds it.
    pub literal_types: &'static str,
    /// Whether a whole-number literal that is an argument may take a narrower type, or an enum.
    pub narrows_literals: bool,
    /// Whether an array that is passed for a variadic parameter gives its elements without a mark.
    pub spreads_unasked: bool,
    /// Whether a number that is no literal can be passed as a wider one.
    pub widens_arguments: bool,
    /// The types that a whole-number literal takes from the other branch of `c ? a : b`.
    pub branch_narrowers: &'static str,
    /// Whether `Integer` and its like are objects, compared by identity.
    pub boxes_numbers: bool,
    /// Whether the compiler rules out a null receiver.
    pub checks_nulls: bool,
    /// Whether a variable that was tested has a narrower type from there on.
    pub narrows_tested: bool,
    /// Whether `==` compares strings and function values by identity.
    pub compares_by_identity: bool,
    /// Whether `==` calls a method that reads both objects.
    pub equality_reads: bool,
    /// Whether a lambda or local class can use only the locals that no longer change.
    pub captures_values: bool,
    /// Whether a lambda's `return` leaves the function around it.
    pub returns_through_lambdas: bool,
    /// Whether a constant is initialised before all other fields by having a constant value alone.
    pub infers_constants: bool,
    /// What precedes the symbol in the name of a comparison that a class defines. Empty if none can.
    pub comparison_prefix: &'static str,
    /// The classes whose `==` may call an object null that `?.`, `??` and patterns do not.
    pub null_posers: &'static str,
    /// The types that an interpolated string becomes, with its parts kept apart, only where it is
    /// written in place, and the calls that take one.
    pub template_takers: &'static str,
    /// The type of a lambda whose code is looked at rather than run, and the calls that take one.
    pub tree_takers: &'static str,
    /// The types as which a query that looks at its lambdas runs them instead.
    pub query_views: &'static str,
    /// The types that make a value of their own from one of another type, unasked.
    pub converting_types: &'static str,
    /// What marks an operator by which a class does the same. Empty if there is none.
    pub conversion_modifier: &'static str,
    /// The supertypes that no declaration names: for `String`, for `int` and its like, for `[]`, and
    /// for the keyword of a sort of class. A `*` is any text.
    pub unwritten_supertypes: &'static [(&'static str, &'static str)],
    /// The type whose values choose members and overloads at run time. Empty if there is none.
    pub dynamic_type: &'static str,
    /// The name by which an accessor reaches its property's storage.
    pub backing_field: &'static str,
    pub spelling: Spelling,
}

impl Library {
    /// Whether a method's name says that it only asks, as `getSize` does.
    pub fn names_query(&self, name: &str) -> bool {
        let (verb, rest) = crate::words::split_first(name);
        !rest.is_empty() && lists(self.query_verbs, verb)
    }

    /// Whether it says what the calls on a class of that name do.
    pub fn knows_class(&self, name: &str) -> bool {
        self.calls().any(|calls| lists(calls.on, name))
    }

    /// The packages that may offer a name to every file.
    pub fn unasked_packages(&self, name: &str) -> impl Iterator<Item = &'static str> {
        let aliased = self.aliased_classes.iter().filter(move |it| lists(it.1, name));
        self.default_imports.split_ascii_whitespace().chain(aliased.map(|it| it.0))
    }

    pub fn calls(&self) -> impl Iterator<Item = &'static Calls> + use<> {
        self.tables.iter().copied().flatten()
    }

    /// The definitions of a name. Most names have none, which spares resolving them.
    pub fn definitions_of(&self, name: &str) -> impl Iterator<Item = &'static Definition> {
        self.definitions.iter().filter(move |it| it.names.contains(name) && lists(it.names, name))
    }

    pub fn predicate(&self, name: &str) -> Option<Predicate> {
        self.predicates.iter().find(|(calls, _)| lists(calls, name)).map(|&(_, meaning)| meaning)
    }

    pub fn synonym(&self, name: &str) -> Option<Synonym> {
        self.synonyms.iter().find(|(call, _)| *call == name).map(|&(_, meaning)| meaning)
    }
}

/// How code in another language of the same platform uses a member.
#[derive(Debug, Default)]
pub struct ForeignNames {
    /// The class that it seems to be in, if the source has none.
    pub holder: Option<String>,
    /// A name for each kind of use, such as a read and a write.
    pub uses: Vec<String>,
}

/// A call, property or infix operator of a library, written out in the language itself. The code
/// must do exactly what the library does, for every input that its parameters' types let in.
#[derive(Debug)]
pub struct Definition {
    /// As in [`Calls`]. For an imported function, also the last part of its package. A function of
    /// the top level is on `this` if no class is likely to inherit a method that looks like it.
    pub on: &'static str,
    pub names: &'static str,
    /// One function, which takes any receiver as its first parameter. A parameter that is a number
    /// or a string takes only a value of just that type.
    pub code: &'static str,
}

impl Definition {
    /// The name of a parameter that takes only a lambda written in place, and calls it with at most
    /// one argument.
    pub const LAMBDA: &str = "action";
    /// The name of a parameter that takes only the literal `null`.
    pub const NULL: &str = "nothing";
    /// The name of a parameter that takes only the literal `0`.
    pub const ZERO: &str = "zero";

    pub const fn new(on: &'static str, names: &'static str, code: &'static str) -> Self {
        Definition { on, names, code }
    }
}

/// What a call on `a` is another word for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Synonym {
    /// `a[i] = b`, if its result is unused.
    Store,
    /// `a(b)`
    Invoke,
    /// `a`, where a test has shown that it is not null.
    Unwrapped,
    /// The text of a literal, with the other arguments in the places of `{0}`, `{1}` and so on.
    Format,
}

/// What a call makes of the test that it is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Predicate {
    /// It hands on the elements for which the test comes out so.
    Keeps(bool),
    /// Its result is `gives` if the test comes out as `sought` for some element.
    Finds { sought: bool, gives: bool },
    /// It throws unless the test holds.
    Demands,
}

impl Predicate {
    pub const ANY: Predicate = Predicate::Finds { sought: true, gives: true };
    pub const ALL: Predicate = Predicate::Finds { sought: false, gives: false };
    pub const NONE: Predicate = Predicate::Finds { sought: true, gives: false };
}

/// Those of the calls that, without arguments, ask how much their receiver holds.
#[derive(Debug)]
pub struct Sizes {
    pub counts: &'static str,
    /// Those that say that it holds nothing, and that it holds something.
    pub empty: &'static str,
    pub filled: &'static str,
    /// Those that, with arguments, ask where something is, and give -1 for nowhere.
    pub positions: &'static str,
    /// The types that must be walked to be counted, which may have effects or no end.
    pub uncounted: &'static str,
}

impl Sizes {
    /// Whether a name asks how much its receiver holds, or whether it holds anything.
    pub fn has(&self, name: &str) -> bool {
        [self.counts, self.empty, self.filled].iter().any(|names| lists(names, name))
    }
}

/// The calls by which a for-each loop gets an iterator, and steps through it.
#[derive(Debug)]
pub struct Iteration {
    pub start: &'static str,
    pub has_more: &'static str,
    pub next: &'static str,
}

/// Members that run because of their names.
#[derive(Debug)]
pub struct Hooks {
    /// The supertypes of the classes that have them. `*` is any outside the project; with none,
    /// every class has them.
    pub under: &'static str,
    /// The members of which those classes must declare one too, if any.
    pub beside: &'static str,
    /// `*` is any public method, and `Get*` any member whose name starts so.
    pub names: &'static str,
}

impl Hooks {
    pub const fn anywhere(names: &'static str) -> Self {
        Hooks::under("", names)
    }

    pub const fn under(under: &'static str, names: &'static str) -> Self {
        Hooks { under, beside: "", names }
    }

    pub const fn beside(beside: &'static str, names: &'static str) -> Self {
        Hooks { under: "", beside, names }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names != "*" && lists_like(self.names, name)
    }
}

/// Where a language finds the functions that extend a type from outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extensions {
    None,
    /// Wherever a plain function would be found.
    InScope,
    /// In any class of the packages that a file sees. A call must write its receiver.
    InPackages,
}

/// How fixes write code. `{name}`, `{type}`, `{value}` and `{body}` are filled in.
#[derive(Debug)]
pub struct Spelling {
    pub parameter: &'static str,
    pub local: &'static str,
    pub cast: &'static str,
    pub number_cast: &'static str,
    pub lock: &'static str,
    /// The object as its superclass sees it, and that of the class `{type}` around an inner one.
    /// The latter is empty if there is none.
    pub inherited: &'static str,
    pub outer: &'static str,
    /// A statement's end.
    pub terminator: &'static str,
    /// The statement that ends a lambda which is given to the function `{name}`.
    pub lambda_exit: &'static str,
    /// The keyword that passes a variable itself. Empty if there is none.
    pub by_reference: &'static str,
    /// The modifiers that let a member be overridden, and that override one. They may be empty.
    pub overridable: &'static str,
    pub overrides: &'static str,
    /// The modifiers that an override must not have.
    pub hiding: &'static str,
    /// What follows a property's type to compute it on each read, or to store it once.
    pub computed: &'static str,
    pub stored: &'static str,
    /// The modifiers that a computed property must not have.
    pub storing: &'static str,
    pub boolean: &'static str,
    /// Whether a function's return type follows its parameters.
    pub type_follows: bool,
}

/// Methods and properties of the standard library that behave alike.
#[derive(Debug)]
pub struct Calls {
    /// The receiver's types or, for a static call, its class. `*` is any; empty is none. A
    /// constructor is named `new`.
    pub on: &'static str,
    pub names: &'static str,
    pub traits: Traits,
    /// A type, in which `$0` and `$1` are the receiver's type arguments, `$this` its type,
    /// `$arg` the widest of the arguments' types, and `$real` a `double` unless the first is a
    /// `decimal`. Empty if unknown.
    pub returns: &'static str,
}

impl Calls {
    pub const fn new(
        on: &'static str,
        names: &'static str,
        traits: Traits,
        returns: &'static str,
    ) -> Self {
        Calls { on, names, traits, returns }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) && lists(self.names, name)
    }
}

bitflags! {
    /// What a call does. With none of these, its result depends on its operands alone.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It reads the contents of its receiver or arguments.
        const READS = 1;
        /// It changes the contents of its receiver or, without one, of its first argument.
        const MUTATES = 1 << 1;
        /// It throws for some ordinary input.
        const THROWS = 1 << 2;
        /// It makes a new mutable object, such as a copy.
        const FRESH = 1 << 3;
        /// Its result does its work only when it is iterated, and each time.
        const LAZY = 1 << 4;
        /// Its lambda's parameter is an element of its receiver.
        const EACH = 1 << 5;
        /// Its lambda's parameter is its receiver.
        const PASSES_RECEIVER = 1 << 6;
        /// Its lambda's `this` is its receiver or, without one, its first argument.
        const BINDS_THIS = 1 << 7;
        /// It handles what its lambda throws, or cleans up after it.
        const GUARDS = 1 << 8;
        /// It holds a lock while its lambda runs.
        const LOCKS = 1 << 9;
        /// It has overloads that do different things for a number, a character and an object.
        const OVERLOADED = 1 << 10;
        /// It gives another result each time: a clock, a random number, input.
        const VOLATILE = 1 << 11;
        /// It may do anything.
        const UNKNOWN = 1 << 12;
        /// It takes its argument's name, not its value.
        const QUOTES = 1 << 13;
        /// One overload takes an index and another an element, so that boxing a number matters.
        const TAKES_INDEX = 1 << 14;
        /// Unless it is given a name, it takes that of the member that calls it.
        const NAMES_CALLER = 1 << 15;
        /// It translates the code of its lambda, and cannot follow a call in it.
        const TRANSLATES = 1 << 16;
        /// Some builds leave it out, with its arguments.
        const OPTIONAL = 1 << 17;
        /// It gives back its receiver.
        const CHAINS = 1 << 18;
        /// It is taken to stay as it is while a member runs, but not for as long as a constant would.
        const REPLACEABLE = 1 << 19;
        /// It takes its arguments as text, through overloads that agree for whole numbers of any width.
        const PRINTS = 1 << 20 | Self::OVERLOADED.bits();
        /// It writes into an array that it is given.
        const FILLS = 1 << 21;
    }
}

impl Traits {
    pub const PURE: Traits = Traits::empty();
}

/// Whether `word` is in a list of names.
pub fn lists(names: &str, word: &str) -> bool {
    !word.is_empty() && names.split_ascii_whitespace().any(|name| name == word)
}

/// As [`lists`], where a `*` in a name stands for any text.
pub fn lists_like(names: &str, word: &str) -> bool {
    names.split_ascii_whitespace().any(|name| match name.split_once('*') {
        Some((start, end)) => word.starts_with(start) && word.ends_with(end),
        None => word == name,
    })
}
