//! The members of one version that have no plain counterpart, and the calls that reach them.

use std::cell::OnceCell;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use unfactor_ir::{
    Chunk, Class, Flags, Flavor, Import, Kind, Member, Node, Pair, Role, Side, SourceFile,
    type_text, words,
};

use super::{Model, Owner};
use crate::body::is_variable_use;
use crate::similarity;

/// The rank of a receiver that leaves no doubt about the class of a method.
const PLAINLY: usize = 100;

/// A call that may run more overrides than this is not followed.
pub const MOST_OVERRIDES: usize = 4;

pub struct Callee<'a> {
    pub method: Member<'a>,
    /// The receiver points to its class, rather than merely not pointing elsewhere.
    pub is_certain: bool,
}

#[derive(Default)]
pub struct Loose<'a> {
    /// Those of linked classes. Some have been linked since.
    members: Vec<Member<'a>>,
    by_name: FxHashMap<&'a str, Vec<Member<'a>>>,
    /// How many of them each class has, fields apart from the others.
    counts: FxHashMap<(Owner<'a>, bool), usize>,
    /// The classes that only this version has. They are parsed no further than needed.
    classes: Vec<Class<'a>>,
    by_word: OnceCell<FxHashMap<&'a str, Holders<'a>>>,
}

/// The chunks whose heads hold a word and, once that is asked, the members that have it as their name.
#[derive(Default)]
struct Holders<'a> {
    chunks: Vec<(Class<'a>, &'a Chunk)>,
    named: OnceCell<Vec<Member<'a>>>,
}

impl<'a> Loose<'a> {
    pub fn add(&mut self, member: Member<'a>) {
        self.members.push(member);
        *self.counts.entry((Owner::of(member), member.kind().is_field())).or_default() += 1;
        self.by_name.entry(member.name()).or_default().push(member);
    }

    pub fn all(&self) -> impl Iterator<Item = Member<'a>> {
        self.members.iter().copied()
    }

    /// How many members of its class and sort had no plain counterpart.
    pub fn count_like(&self, member: Member<'a>) -> usize {
        let known = self.counts.get(&(Owner::of(member), member.kind().is_field()));
        known.copied().unwrap_or_else(|| member.class.chunks().len())
    }

    fn named(&self, name: &str) -> Vec<Member<'a>> {
        let index = self.by_word.get_or_init(|| {
            let mut index: FxHashMap<&str, Holders<'a>> = FxHashMap::default();
            for (class, chunk) in self.chunks() {
                for word in words::split(class.file.source(chunk.head())) {
                    let chunks = &mut index.entry(word).or_default().chunks;
                    if chunks.last().is_none_or(|&(_, last)| !std::ptr::eq(last, chunk)) {
                        chunks.push((class, chunk));
                    }
                }
            }
            index
        });
        let declared = index.get(name).map(|Holders { chunks, named }| {
            let members = chunks.iter().flat_map(|&(class, chunk)| class.members_in(chunk));
            named.get_or_init(|| members.filter(|member| member.name() == name).collect())
        });
        self.by_name.get(name).into_iter().chain(declared).flatten().copied().collect()
    }

    fn chunks(&self) -> impl Iterator<Item = (Class<'a>, &'a Chunk)> {
        self.classes
            .iter()
            .flat_map(|&class| class.chunks().iter().map(move |chunk| (class, chunk)))
    }
}

impl<'a> Model<'a> {
    pub(super) fn loosen_unlinked_classes(&mut self) {
        for side in Side::BOTH {
            self.loose[side].classes = self.unlinked_classes(side).collect();
        }
    }

    /// The members of linked classes that have no counterpart.
    pub fn loose_members(&self, side: Side) -> impl Iterator<Item = Member<'a>> {
        self.loose[side].all().filter(move |&member| !self.is_linked(side, member))
    }

    /// The chunks of the classes that only `side` has.
    pub(super) fn unlinked_chunks(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (Class<'a>, &'a Chunk)> {
        self.loose[side].chunks()
    }

    /// The members of that name that had no plain counterpart, in any class, even if linked since.
    pub fn loose_named(&self, side: Side, name: &str) -> Vec<Member<'a>> {
        self.loose[side].named(name)
    }

    /// What the other version calls the member that a node names, if its uses say it was renamed.
    pub fn other_name(&self, side: Side, name: Node<'a>) -> Option<&'a str> {
        let is_member = matches!(name.kind(), Kind::Name | Kind::Select | Kind::Call)
            && name.binding().is_none();
        let other = self.references.usual_replacement(side, name.text()).filter(|_| is_member)?;
        // One that left another class under the same name has more likely moved.
        if !self.loose_named(side.other(), name.text()).is_empty() {
            return None;
        }
        let names = Pair::oriented(side, name.text(), other);
        let kind = |side: Side| self.loose_named(side, names[side]).first().map(|it| it.kind());
        Pair::from_fn(kind).transpose().filter(|kinds| kinds.same(|kind| kind)).map(|_| other)
    }

    /// The methods with bodies that a call may reach, among those that had no plain counterpart:
    /// the likeliest one, or if that is abstract or empty, the few that override it.
    pub fn loose_callees(&self, side: Side, caller: Member<'a>, call: Node<'a>) -> Vec<Callee<'a>> {
        let Some(callee) = self.likeliest_callee(side, caller, call) else { return Vec::new() };
        let declared = callee.method;
        let mut variants = self.loose_named(side, declared.name());
        variants.retain(|&it| are_for_platforms(Pair::new(it, declared)));
        if variants.iter().any(|it| it.body().is_none()) {
            let written = variants.into_iter().filter(|it| it.body().is_some() && !is_empty(*it));
            return written
                .take(MOST_OVERRIDES)
                .map(|method| Callee { method, ..callee })
                .collect();
        }
        if declared.body().is_some() && !(is_empty(declared) && declared.has(Flags::OVERRIDABLE)) {
            return vec![callee];
        }
        let mut overrides = self.loose_named(side, declared.name());
        overrides.retain(|&it| {
            it != declared && is_implemented(it) && self.overrides(side, it, declared)
        });
        // What a class calls on itself is a hook, for subclasses that may be out of sight.
        let is_certain = callee.is_certain && overrides.len() == 1 && !is_on_itself(call);
        overrides.retain(|&it| !is_empty(it));
        if overrides.len() > MOST_OVERRIDES {
            return Vec::new();
        }
        overrides.into_iter().map(|method| Callee { method, is_certain }).collect()
    }

    /// The getter that a name runs, of a computed property that has no counterpart.
    pub fn loose_getter(
        &self,
        side: Side,
        caller: Member<'a>,
        name: Node<'a>,
    ) -> Option<Callee<'a>> {
        if !caller.file().profile().library.has_properties {
            return None;
        }
        let reached = |property: Member<'a>| {
            let getter = property.computing_getter().filter(|_| !self.is_linked(side, property))?;
            Some((self.reach(side, caller.around(name), name, property)?, getter))
        };
        let getters = self.loose_named(side, name.text()).into_iter().filter_map(reached);
        let (rank, method) = getters.max_by_key(|getter| getter.0)?;
        Some(Callee { method, is_certain: rank >= PLAINLY / 2 })
    }

    /// The field without a counterpart that a name in `user` means.
    pub fn loose_field(&self, side: Side, user: Member<'a>, name: Node<'a>) -> Option<Member<'a>> {
        if !matches!(name.kind(), Kind::Name | Kind::Select) {
            return None;
        }
        let declaration = name.binding();
        if declaration.is_some_and(|it| it.kind() != Kind::Field) {
            return None;
        }
        let mut fields = self.loose_named(side, name.text());
        fields.retain(|&field| field.kind().is_field() && !self.is_linked(side, field));
        // The fields of an anonymous class are bound as locals are.
        if let Some(declaration) = declaration {
            return fields.into_iter().find(|it| it.node == declaration);
        }
        let ranked =
            fields.into_iter().filter_map(|it| Some((self.reach(side, user, name, it)?, it)));
        let (rank, nearest) = ranked.min_by_key(|&(rank, _)| Reverse(rank))?;
        (rank >= PLAINLY / 2).then_some(nearest)
    }

    fn likeliest_callee(
        &self,
        side: Side,
        caller: Member<'a>,
        call: Node<'a>,
    ) -> Option<Callee<'a>> {
        let name = match (call.kind(), call.text()) {
            (Kind::Call, "this") => caller.class.name(),
            (Kind::Call, "super") => type_text::simple(caller.class.supertypes().next()?.text()),
            (Kind::Call | Kind::MethodReference, name) => name,
            (_, name) if may_be_method_group(caller.file(), call) => name,
            _ => return None,
        };
        let delegates = name != call.text();
        let arguments = |method: Member<'a>| -> Vec<Node<'a>> {
            let receiver = call.child(Role::Receiver).filter(|_| passes_receiver(call, method));
            receiver.into_iter().chain(call.children_in(Role::Argument)).collect()
        };
        let mut candidates = self.loose_named(side, name);
        candidates.retain(|&method| {
            method.kind() == if delegates { Kind::Constructor } else { Kind::Method }
                && method != caller
                && !(method.has(Flags::BEHIND_INTERFACE) && call.child(Role::Receiver).is_none())
                && (call.kind() != Kind::Call || method.accepts(arguments(method).len()))
        });
        let rank = |method: Member<'a>| {
            let nearness = self.reach(side, caller.around(call), call, method)?;
            // An overload that forwards to another mostly returns what that does.
            let same_result = method.node.type_text() == caller.node.type_text();
            Some((
                nearness,
                self.argument_fit(side, caller, &arguments(method), method),
                same_result,
            ))
        };
        let ranked: Vec<_> = candidates
            .into_iter()
            .rev()
            .filter_map(|method| Some((rank(method)?, method)))
            .collect();
        let &(rank, best) = ranked.iter().max_by_key(|candidate| candidate.0)?;
        let is_certain = rank.0 >= PLAINLY / 2;
        if !is_certain
            && ranked.iter().any(|(other, method)| {
                other.0 == rank.0
                    && method.class.name() != best.class.name()
                    && !are_for_platforms(Pair::new(*method, best))
            })
        {
            return None;
        }
        // An overload that both versions have may be the one that is meant.
        let is_rival = |other: Member<'a>| {
            other != best
                && other != caller
                && other.kind() == best.kind()
                && other.accepts(arguments(other).len())
                && self.argument_fit(side, caller, &arguments(other), other) > rank.1
        };
        (best.inner_class().is_some() || !best.class.members_named(name).any(is_rival))
            .then_some(Callee { method: best, is_certain })
    }

    /// How many arguments evidently have their parameter's type, less those that evidently do not.
    fn argument_fit(
        &self,
        side: Side,
        caller: Member<'a>,
        arguments: &[Node<'a>],
        method: Member<'a>,
    ) -> i32 {
        let fit = |(&argument, parameter): (&Node<'a>, Node<'a>)| match (
            self.written_type(side, caller, argument),
            parameter.type_text(),
        ) {
            (Some(given), Some(wanted))
                if type_text::simple(given).eq_ignore_ascii_case(type_text::simple(wanted)) =>
            {
                2
            }
            (Some(_), Some(_)) => -1,
            _ => i32::from(argument.text() == parameter.text()),
        };
        let exact_count = i32::from(method.parameters().count() == arguments.len());
        arguments.iter().zip(method.parameters()).map(fit).sum::<i32>() + exact_count
    }

    /// How plainly a call's receiver points to a method's class; `None` if it points elsewhere.
    fn reach(
        &self,
        side: Side,
        caller: Member<'a>,
        call: Node<'a>,
        method: Member<'a>,
    ) -> Option<usize> {
        if let Some(inner) = Owner::of(method).inner {
            return inner.node.contains(call).then_some(PLAINLY + 1);
        }
        if method.class.flavor() == Flavor::Module
            && method.node.is_private()
            && method.file().path != caller.file().path
        {
            return None;
        }
        let in_scope = self.classes_in_scope(side, caller.class).iter().position(|&class| {
            class == method.class || (class.is_named_as(method.class) && class.has(Flags::PARTIAL))
        });
        let is_free_standing =
            method.class.flavor() == Flavor::Module || method.node.child(Role::Receiver).is_some();
        let receiver =
            call.child(Role::Receiver).filter(|r| !matches!(r.kind(), Kind::This | Kind::Super));
        let Some(receiver) = receiver else {
            if let Some(distance) = in_scope {
                return Some(PLAINLY - distance.min(PLAINLY / 4));
            }
            let is_imported = caller.file().imports.iter().any(|import| {
                let owner = import.path.strip_suffix(method.name()).unwrap_or(&import.path);
                owner.trim_end_matches('.') == method.class.qualified_name()
            });
            // The chain of supertypes may run through files that did not change.
            let may_inherit =
                caller.class.supertypes().next().is_some() && !method.node.is_private();
            let may_have_receiver = caller.file().profile().constructs_by_call;
            let extended = caller.node.child(Role::Receiver).map(Node::text);
            let extended = extended.and_then(|it| self.resolve_type(side, caller.class, it));
            let is_of_extended =
                extended.is_some_and(|class| self.lineage(side, class).contains(&method.class));
            let otherwise = (is_imported || is_free_standing || is_of_extended)
                .then_some(PLAINLY / 2)
                .or((may_inherit || may_have_receiver).then_some(0));
            let is_hidden = || caller.class.members_named(method.name()).any(|own| own != caller);
            return otherwise.filter(|_| !is_hidden());
        };
        let Some(written) = self.written_type(side, caller, receiver) else {
            if is_extension_in_sight(method, caller) {
                return Some(PLAINLY / 2);
            }
            let is_visible = in_scope.is_some() || !method.node.is_private();
            let words = similarity::of_names(receiver.text(), method.class.name());
            // A receiver that names another class rules the method out.
            let is_class = receiver.kind() == Kind::Name
                && caller.file().imports.iter().any(|import| {
                    !import.is_static && type_text::simple(&import.path) == receiver.text()
                });
            return (is_visible && !is_class).then_some(1 + (10.0 * words) as usize);
        };
        let named = [
            Some(method.class),
            method.class.outer().filter(|_| method.class.flavor() == Flavor::Object),
        ];
        if let Some(class) =
            named.into_iter().flatten().find(|class| class.name() == type_text::simple(written))
        {
            return Some(
                PLAINLY
                    - usize::from(self.resolve_type(side, caller.class, written) != Some(class)),
            );
        }
        let is_related =
            self.resolve_type(side, caller.class, written)
                .is_some_and(|class| self.inherits(side, class, method.class))
                || method.class.supertypes().any(|supertype| {
                    type_text::simple(supertype.text()) == type_text::simple(written)
                });
        let extends_receiver = is_free_standing || method.takes_receiver_as_parameter();
        (is_related || extends_receiver).then_some(PLAINLY / 2)
    }

    /// The type of a value, where a declaration or its spelling gives it away.
    fn written_type(&self, side: Side, caller: Member<'a>, value: Node<'a>) -> Option<&'a str> {
        let evident = |value: Node<'a>| {
            let is_creation = value.kind() == Kind::Call
                && caller.file().profile().constructs_by_call
                && !self.classes[side].named(value.text()).is_empty();
            evident_type(value).or(is_creation.then(|| value.text()))
        };
        if is_variable_use(value) {
            let declaration = value
                .binding()
                .or_else(|| Some(self.field_named(side, caller, value.text())?.node));
            let is_class = self.classes[side].named(value.text()).first().map(|class| class.name());
            return declaration.map_or(is_class, |variable| {
                let written = variable.explicit_type().map(Node::text);
                written.or_else(|| evident(variable.child(Role::Value)?))
            });
        }
        evident(value).or_else(|| self.result_type(side, caller, value))
    }

    /// The type of a call or a selected field, if a changed file declares it.
    fn result_type(&self, side: Side, caller: Member<'a>, access: Node<'a>) -> Option<&'a str> {
        let classes = match (access.kind(), access.child(Role::Receiver)) {
            (Kind::Call, None) => self.classes_in_scope(side, caller.class).to_vec(),
            (Kind::Call | Kind::Select, Some(receiver)) => {
                let written = self.written_type(side, caller, receiver)?;
                self.lineage(side, self.resolve_type(side, caller.class, written)?)
            }
            _ => return None,
        };
        let mut members = classes.into_iter().flat_map(|class| class.members_named(access.text()));
        let written = members.next()?.node.type_text()?;
        // Any other may be a type parameter.
        self.resolve_type(side, caller.class, written).map(|_| written)
    }
}

/// Whether a name stands where a method may be handed on, in a language that needs no mark for that.
pub fn may_be_method_group(file: &SourceFile, name: Node<'_>) -> bool {
    file.profile().library.has_method_groups
        && matches!(name.kind(), Kind::Name | Kind::Select)
        && matches!(name.role(), Role::Argument | Role::Right | Role::Value)
        && name.binding().is_none()
}

/// Whether a call has no receiver but the object that makes it.
pub fn is_on_itself(call: Node<'_>) -> bool {
    call.child(Role::Receiver).is_none_or(|it| it.kind() == Kind::This)
}

/// Whether two functions outside classes have one package and signature, as only those for different
/// platforms can.
fn are_for_platforms(functions: Pair<Member<'_>>) -> bool {
    functions.both(|it| it.class.flavor() == Flavor::Module && it.kind() == Kind::Method)
        && functions.same(|it| it.class.package())
        && functions.before.input_types().eq(functions.after.input_types())
}

/// Whether a method is an extension that a caller's package declares, or its file imports.
fn is_extension_in_sight(method: Member<'_>, caller: Member<'_>) -> bool {
    let is_imported = |import: &Import| !import.wildcard && import.name() == method.name();
    (method.node.child(Role::Receiver).is_some() || method.takes_receiver_as_parameter())
        && (method.class.package() == caller.class.package()
            || caller.file().imports.iter().any(is_imported))
}

/// Whether a method has a body that does more than refuse the call.
fn is_implemented(method: Member<'_>) -> bool {
    method
        .body()
        .is_some_and(|body| body.children().next().is_none_or(|it| it.kind() != Kind::Throw))
}

fn is_empty(method: Member<'_>) -> bool {
    method.body().is_some_and(|body| body.size() == 1)
}

fn evident_type(expression: Node<'_>) -> Option<&str> {
    match expression.kind() {
        Kind::New | Kind::Cast | Kind::NewArray => expression.type_text(),
        Kind::Name => expression.binding()?.type_text(),
        Kind::String | Kind::Template => Some("String"),
        _ => None,
    }
}

/// Whether a call gives its receiver to the first parameter of an extension.
pub fn passes_receiver(call: Node<'_>, method: Member<'_>) -> bool {
    method.takes_receiver_as_parameter()
        && call.kind() == Kind::Call
        && call.child(Role::Receiver).is_some_and(|it| it.text() != method.class.name())
}
