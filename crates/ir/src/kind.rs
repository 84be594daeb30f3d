//! The closed vocabulary of trees: what a node is, what it is to its parent, and its flags.
//!
//! Each kind's comment gives its text and its children in order, by role: `Role?` is optional and
//! `Role*` repeats. Front ends keep to these shapes, so the same code hashes alike in any language.
//! *Prefix* stands for `Annotation* Visibility? Modifier*`.

use bitflags::bitflags;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// The root of a chunk: `Member*`. A class header's group starts with its [`Kind::Class`].
    Group,

    /// Text: the name, empty if anonymous. Prefix `TypeParameter* Type? Extends* Implements*
    /// Other*`, then `Member*` if it is anonymous or local. Named classes keep their members in
    /// chunks. Only an alias has a `Type`.
    Class,
    /// Text: the name. Prefix `TypeParameter* Receiver? Parameter* Type? Throws* Other* Body?`.
    /// An expression body is an implicit block around an implicit `Return` (or around an
    /// `Evaluate`, if declared to return nothing). As a statement it is a local function.
    Method,
    /// Text: the class's name. As a method; `this(..)` or `super(..)` is the body's first
    /// statement, a `Call` with that keyword as its text, wherever the language writes it.
    Constructor,
    /// Text: the class's name. Prefix `Body`.
    Initializer,
    /// A field or property. Text: the name. Prefix `Receiver? Type? Value? Accessor*`. Accessors
    /// are methods named `getName` and `setName`. `int a, b;` gives two fields.
    Field,
    /// Text: the name. Prefix `Argument* Value? Class?`.
    EnumConstant,
    /// Text: the name. Prefix `Type? Value?`, the value being its default.
    Parameter,
    /// Text: the name. Prefix `Type? Value?`. `var` is written out as a type only where the
    /// language could name a type in its place.
    Local,
    /// Text: the name. `Annotation* Modifier* Extends*`.
    TypeParameter,
    /// Text: the name as written, with any use-site target (`get:Json`). `Argument*`.
    Annotation,
    /// Text: the keyword. Declarations that can have a visibility always do, implicit if omitted.
    Modifier,
    /// Text: the type in the form of [`crate::type_text`]. `Annotation*`.
    Type,

    /// `Statement*`. Every branch and body is a block, implicit if written without braces.
    Block,
    /// `Variable*`, then a `Value` if one value is taken apart into the variables.
    Declare,
    /// An expression as a statement: `Value`.
    Evaluate,
    /// `Condition Then Else?`. `else if` is an implicit block around the inner `If`. Text: empty,
    /// or `#if` for conditional compilation.
    If,
    /// `Init* Condition? Update* Body`. An `Init` is a `Declare` or an expression.
    For,
    /// `Value Variable* Body`: the iterated value comes first, since it cannot see the variables.
    ForEach,
    /// `Condition Body`.
    While,
    /// `Body Condition`.
    DoWhile,
    /// `Value? Case*`, a statement or an expression. The value may be a `Local`.
    Switch,
    /// `Label* Condition? Body`. No label, or a `Token` label `default`, is the default case. The
    /// condition is a guard. A body that gives the switch's value ends in a `Yield`.
    Case,
    /// `Resource* Body Catch* Finally?`. A resource is a `Local` or an expression.
    Try,
    /// `Variable? Type* Condition? Body`. The variable's own type joins alternatives with `|`.
    Catch,
    /// `Value Body`: `synchronized` or `lock`.
    Lock,
    /// Text: the label. `Body`, here any statement.
    Labeled,
    /// Text: the label, if any. `Value?`.
    Return,
    /// The value of the enclosing `Switch`, `If` or `Try` expression: `Value`.
    Yield,
    /// `Value?`.
    Throw,
    /// Text: the label, if any.
    Break,
    /// Text: the label, if any.
    Continue,
    /// Text: the label of a statement in a block around it. Without one, it leads to the case of its
    /// `Value?`, or to the default.
    Goto,
    /// `Condition Value?`.
    Assert,

    /// Text: a simple name, without escapes such as backticks.
    Name,
    /// Text: the qualifier or label, if any.
    This,
    /// Text: the qualifier or label, if any.
    Super,
    /// Text: as written.
    Number,
    /// Text: the literal in double quotes. A multi-line or raw literal has its value spelled as an
    /// ordinary one, so that re-indenting it changes nothing.
    String,
    /// Text: as written, with its quotes.
    Char,
    /// Text: `true` or `false`.
    Bool,
    Null,
    /// An interpolated string: `Operand*`, the fixed parts being `String`s.
    Template,
    /// `a.name`. Text: the name. `Receiver TypeArgument*`.
    Select,
    /// Text: the called name, empty if a `Callee` expression is called.
    /// `Receiver? Callee? TypeArgument* Argument*`. A trailing lambda is the last argument.
    Call,
    /// Text: the parameter or annotation element. `Value`.
    NamedArgument,
    /// Text: empty, or `anonymous` if its initialiser is all that declares its class.
    /// `Receiver? Type? Argument* Value? Class?`. The value is an object initialiser's `List`.
    New,
    /// `Type? Argument* Value?`: the whole array type, the sizes, and a `List` of elements.
    NewArray,
    /// Text: the opening bracket. `Operand*`: array elements, initialisers, tuples.
    List,
    /// `Receiver Argument*`.
    Index,
    /// Text: the prefix operator or keyword (`!`, `-`, `++`, `await`, `ref`, `out`). `Operand`.
    Unary,
    /// Text: the operator (`++`, `!!`). `Operand`.
    Postfix,
    /// Text: the operator. `Left Right`.
    Binary,
    /// Text: the operator (`=`, `+=`). `Left Right`.
    Assign,
    /// `Condition Then Else`, each an expression: `c ? a : b`, or `if (c) a else b` as a value.
    Conditional,
    /// Text: empty for a cast that throws, `as?` for one that gives null. `Type Operand`.
    Cast,
    /// `instanceof` or `is`. `Operand? Label`, the label being a `Type`, a `Local` that binds the
    /// value (without a type, any but null), or any other pattern. A negated test is a `Unary` around it. As a pattern, a `Unary`
    /// may also hold a bound (`> 0`), and a `Binary` may join two tests that have no operand.
    TypeTest,
    /// Text: its label, if any. `Modifier* Parameter* Body`. An expression body is an implicit
    /// block around an implicit `Evaluate`.
    Lambda,
    /// `a::name`. Text: the name. `Receiver? TypeArgument*`.
    MethodReference,
    /// `A.class`, `A::class`, `typeof(A)`: `Type`.
    ClassLiteral,

    /// Syntax with no kind of its own. Text: what the grammar calls it. `Other*`: every token, and
    /// the lowered expressions, variables and blocks among them.
    Opaque,
    /// Text: one token of an opaque node.
    Token,
}

impl Kind {
    pub fn is_function(self) -> bool {
        matches!(self, Kind::Method | Kind::Constructor | Kind::Initializer)
    }

    pub fn is_field(self) -> bool {
        matches!(self, Kind::Field | Kind::EnumConstant)
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Kind::Local | Kind::Parameter) || self.is_field()
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Kind::Number | Kind::String | Kind::Char | Kind::Bool | Kind::Null)
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Kind::For | Kind::ForEach | Kind::While | Kind::DoWhile)
    }

    pub fn is_jump(self) -> bool {
        matches!(
            self,
            Kind::Return | Kind::Yield | Kind::Throw | Kind::Break | Kind::Continue | Kind::Goto
        )
    }
}

/// What a node is to its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Root,
    Member,
    Accessor,
    Class,
    Annotation,
    Visibility,
    Modifier,
    TypeParameter,
    TypeArgument,
    Extends,
    Implements,
    Throws,
    Type,
    Parameter,
    Variable,
    Body,
    Statement,
    Condition,
    Then,
    Else,
    Init,
    Update,
    Case,
    Label,
    Resource,
    Catch,
    Finally,
    Value,
    Receiver,
    Callee,
    Argument,
    Operand,
    Left,
    Right,
    Other,
}

bitflags! {
    /// Facts that a front end works out, so that no other code has to know its keywords.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// Not written in the source: a default visibility, absent braces, the parameter `it`.
        const IMPLICIT = 1;
        /// Written in parentheses, which the span leaves out.
        const PARENTHESIZED = 1 << 1;
        /// A lambda written after its call's parentheses.
        const TRAILING = 1 << 2;

        /// A member or class that needs no instance of the class around it.
        const STATIC = 1 << 3;
        /// A variable that cannot be assigned again, or a struct or its method that cannot change it.
        const READ_ONLY = 1 << 4;
        /// A member that a subclass may override, or a class that may have subclasses.
        const OVERRIDABLE = 1 << 5;
        /// Marked as overriding, by keyword or annotation.
        const OVERRIDES = 1 << 6;
        /// A class that cannot be instantiated, or a member that subclasses must supply.
        const ABSTRACT = 1 << 7;
        /// A method that holds its receiver's or class's lock.
        const SYNCHRONIZED = 1 << 8;
        /// A parameter that takes the remaining arguments. Its type is written `T...`.
        const VARIADIC = 1 << 9;
        /// A variable that is another's storage (`ref`, `out`), or a member that gives such storage.
        const BY_REFERENCE = 1 << 10;
        /// A constructor in the class header, or a field that one of its parameters declares.
        const PRIMARY = 1 << 11;
        /// A part of a class that may have other parts.
        const PARTIAL = 1 << 12;
        /// A `Select`, `Call` or `Index` that gives null for a null receiver.
        const NULL_SAFE = 1 << 13;
        /// A `Case` from whose end control goes on into the next.
        const FALLS_THROUGH = 1 << 14;
        /// A field or local whose `Value` is a delegate, not its initial value, or a supertype
        /// whose members a delegate answers.
        const DELEGATED = 1 << 15;
        /// A `Local` that is disposed of at the end of its block.
        const RESOURCE = 1 << 16;
        /// A field that is reached through accessors, written or not.
        const PROPERTY = 1 << 17;
        /// A parameter whose argument a call may write as its receiver.
        const RECEIVER = 1 << 18;
        /// A method that is bound by its name and signature where no call spells them: an operator,
        /// a finaliser, a native method or the element that an annotation need not name.
        const UNSPELT = 1 << 19;
        /// A member that is reached only through the interface that it names.
        const BEHIND_INTERFACE = 1 << 20;
        /// A class inside code whose fields do not hide the variables of that code.
        const YIELDS_TO_LOCALS = 1 << 21;
        /// A method whose calls some builds leave out, with their arguments.
        const OPTIONAL = 1 << 22;
        /// A type parameter whose argument the running code can ask for.
        const REIFIED = 1 << 23;
        /// A `Name` in a label or pattern, whose meaning no variable but a constant can hide.
        const CONSTANT = 1 << 24;
        /// A type parameter whose argument must be a struct.
        const COPIED = 1 << 25;
        /// A `Name` that begins a part of an opaque pattern, and is a member of what that tests.
        const OF_SUBJECT = 1 << 26;
        /// A class whose direct subclasses are all known, so that a switch can cover them.
        const SEALED = 1 << 27;
        /// A constructor that has the primary one's parameters, and runs before their fields are filled.
        const COMPACT = 1 << 28;
    }
}

impl Flags {
    /// The flags that say how code is written, not what it means. Hashes leave them out.
    pub const SURFACE: Flags = Flags::IMPLICIT.union(Flags::PARENTHESIZED).union(Flags::TRAILING);
}
