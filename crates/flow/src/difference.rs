//! What differs between two versions of a member.

use unfactor_ir::{Kind, Member, Pair};
use unfactor_resolve::Site;

/// A construct that changes how the code inside it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// A `try`, or the life of a resource.
    Handler,
    Lock,
    Loop,
    Lambda,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    /// Another value is computed.
    Value,
    /// An operation is in one version only, or was replaced by another.
    Operation,
    /// A test is in one version only.
    Test,
    /// The same name, or the new name of the same member, refers to something else.
    Binding,
    /// The same arguments reach other parameters.
    Arguments,
    /// An operation or read changed places with the operation at `Difference::witness`.
    Order,
    /// It runs, or is the result, under another condition.
    Condition,
    /// A getter of unknown effect is called more or fewer times.
    Repetition,
    /// A test now holds exactly when it did not.
    Negation,
    /// An expression that can fail is evaluated under another condition.
    Unguarded,
    /// It entered or left the construct at `Difference::witness`.
    Scope(Scope),
    /// An operator works on another type.
    Arithmetic,
    /// A number is printed or boxed as another type.
    Conversion,
    /// A call outside the project gets an argument of another type.
    Overload,
    /// A declared type.
    Type,
    /// An annotation, modifier, parameter or supertype.
    Declaration,
    /// It overrides, or is overridden by, something else than before.
    Override,
    /// Generated code took the place of an accessor or constructor that did something else.
    Generated,
    /// A field entered or left the parameters of a generated constructor.
    GeneratedParameter,
    /// A member may start or stop overriding one from outside the project.
    ForeignOverride,
    /// A field or initialiser is static in one version only.
    Sharing,
    /// State is one field in one version, and several in the other.
    Copies,
    /// A member that depends on which object `this` is has moved to another.
    Identity,
    /// The runtime or a framework finds a member by something that has changed.
    Discovery,
    /// The string at `Difference::witness` names a member as it was.
    NamedInText,
    /// The mapping at `Difference::witness` pairs a renamed property with another by its name.
    PairedByName,
    /// The query at `Difference::witness` asks for a field by its old name.
    QueriedByName,
    /// A renamed variable may be given, or no longer be given, the object at `Difference::witness`.
    InjectedByName,
    /// Another method has the signature that a renamed one had.
    NameTaken,
    /// A path starts from the package of a class that moved.
    Relative,
    /// The annotation or fixture at `Difference::witness` covers a method in only one of its homes.
    Wrapping,
    /// The class at `Difference::witness` has, in one version only, a member that needs no call.
    Audience,
    /// A class hands the calls of a member to another object in one version only.
    Delegation,
    /// A call of an extension may reach a member of the library.
    Outranked,
    /// Parameters changed places, and some callers cannot have followed.
    Positions,
    /// Fields whose order is their layout in memory, or that of generated code, changed places.
    Layout,
    /// A field is read before its initialiser, at `Difference::witness`, has run.
    Initialization,
    /// An initialiser now runs in no defined order with the one at `Difference::witness`.
    Parted,
    /// An operator may now be the extension at `Difference::witness`.
    Operator,
    /// The code could not be compared: it is broken, too large, or in another language.
    Limit,
}

#[derive(Debug, Clone)]
pub struct Difference<'a> {
    pub cause: Cause,
    /// The code that differs. A version that has nothing there has no site.
    pub sites: Pair<Option<Site<'a>>>,
    /// Where the differing values are used, if they came there through variables or calls.
    pub uses: Pair<Option<Site<'a>>>,
    pub witness: Pair<Option<Site<'a>>>,
    /// The source shows a change. Otherwise it merely fails to show that there is none.
    pub is_certain: bool,
}

impl<'a> Difference<'a> {
    pub fn new(cause: Cause, sites: Pair<Option<Site<'a>>>, is_certain: bool) -> Self {
        Difference { cause, sites, uses: sites, witness: Pair::new(None, None), is_certain }
    }

    /// Whether code whose text stayed now binds, dispatches or is initialised in another way.
    pub fn is_side_effect(&self) -> bool {
        match self.cause {
            Cause::Binding | Cause::Arguments => {
                let sites = self.sites.transpose().filter(|_| self.is_certain);
                sites.is_some_and(|sites| sites.same(|site| site.node.content_hash()))
            }
            Cause::Order => self.sites.after.is_some_and(|site| site.node == site.member.node),
            cause => matches!(cause, Cause::Override | Cause::Initialization),
        }
    }

    /// Whether it is in what a name or a written type means, or in where arguments go.
    pub fn is_rebinding(&self) -> bool {
        let is_creation = |site: Option<Site<'a>>| site.is_some_and(|it| it.kind() == Kind::New);
        matches!(self.cause, Cause::Binding | Cause::Arguments | Cause::Type)
            || self.sites.both(is_creation)
    }

    #[must_use]
    pub fn witnessed(self, witness: Pair<Option<Site<'a>>>) -> Self {
        Difference { witness, ..self }
    }
}

/// Two versions of a member or class header, and what differs between them.
#[derive(Debug, Clone)]
pub struct Comparison<'a> {
    pub members: Pair<Member<'a>>,
    /// The members of one version only whose code was read in place of their uses.
    pub inlined: Pair<Vec<Member<'a>>>,
    pub differences: Vec<Difference<'a>>,
    /// The member has no other version, and fills both places of `members`. No code was compared.
    pub is_lone: bool,
}

impl<'a> Comparison<'a> {
    /// A comparison in which no other member was read.
    pub(crate) fn new(members: Pair<Member<'a>>, differences: Vec<Difference<'a>>) -> Self {
        Comparison { members, inlined: Pair::default(), differences, is_lone: false }
    }
}
