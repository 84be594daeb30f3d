//! Finds the modifiers that mostly change nothing, but here decide which code a call runs, or on what.

use unfactor_ir::{Class, Flags, Kind, Member, Pair, Side, SourceFile};
use unfactor_resolve::{Site, extended_type};

use crate::Versions;

impl<'a> Versions<'a> {
    pub(crate) fn changes_calls_by_modifier(&self, members: Pair<Member<'a>>) -> bool {
        self.changes_copying(members)
            || self.changes_own_copy(members)
            || self.changes_passing(members)
            || self.overtakes_extension(members)
            || yields_to_rival(members)
    }

    /// A call on a property or a read-only field of a struct type works on a copy.
    fn changes_copying(&self, members: Pair<Member<'a>>) -> bool {
        members.both(|member| member.kind() == Kind::Field)
            && !members.same(|member| member.has(Flags::READ_ONLY) || member.has(Flags::PROPERTY))
            && self.resolvers.after.is_struct(Site::of(members.after))
    }

    /// A struct's own method changes the original, and any other that is given it changes a copy.
    fn changes_passing(&self, methods: Pair<Member<'a>>) -> bool {
        let is_own = |it: Member<'a>| it.class.is_struct() && !it.has(Flags::STATIC);
        let side = if is_own(methods.before) { Side::Before } else { Side::After };
        methods.both(|method| method.kind() == Kind::Method)
            && !methods.same(is_own)
            && !self.effects_of(side, methods[side]).writes.is_empty()
    }

    /// Whether a function starts or stops taking the calls that an extension of its name could take.
    fn overtakes_extension(&self, methods: Pair<Member<'a>>) -> bool {
        let (library, name) = (methods.after.file().profile().library, methods.after.name());
        let mut modifiers = library.call_form_modifiers.split_ascii_whitespace();
        if modifiers.all(|modifier| methods.same(|method| method.node.has_modifier(modifier))) {
            return false;
        }
        let has_rival = |file: &&'a SourceFile| {
            let mut namesakes = file.all_classes().flat_map(|class| class.members_named(name));
            namesakes.any(|it| it != methods.after && extended_type(it).is_some())
        };
        library.calls().any(|calls| calls.on == "*" && calls.has(name))
            || self.resolvers.after.files_mentioning(name).is_none_or(|it| it.iter().any(has_rival))
    }

    /// A read-only method of a struct runs the others, which may change it, on a copy.
    fn changes_own_copy(&self, methods: Pair<Member<'a>>) -> bool {
        let may_change_struct = |call: Site<'a>| {
            let callee = self.resolvers.after.resolve(call).target.member();
            callee.is_some_and(|it| it.class.is_struct() && !it.has(Flags::STATIC))
                && self.own_effects(Side::After, call).may_write()
        };
        methods.both(|method| method.kind() == Kind::Method)
            && !methods.same(|method| method.has(Flags::READ_ONLY))
            && Site::of(methods.after)
                .subtree()
                .filter(|it| it.kind() == Kind::Call)
                .any(may_change_struct)
    }
}

/// Whether a constructor changes its visibility, and code that does not see it has another to run
/// without a word: a subclass one that needs no arguments, or a caller an operator of the companion.
fn yields_to_rival(constructors: Pair<Member<'_>>) -> bool {
    let (own, class) = (constructors.after, constructors.after.class);
    let is_default = |it: Member<'_>| it.kind() == Kind::Constructor && it.accepts(0);
    let has_operator = |nested: Class<'_>| {
        nested.is_companion() && nested.members().any(|member| member.has(Flags::UNSPELT))
    };
    own.kind() == Kind::Constructor
        && !constructors.same(|it| it.node.visibility())
        && (is_default(own) && class.members().any(|other| other != own && is_default(other))
            || class.nested().any(has_operator))
}
