//! Finds the code that a front end gives for a use of its library.

use std::sync::Arc;

use unfactor_ir::{Definition, Flags, Kind, Member, Node, Role, lists};

use crate::{Resolver, Site, Target, Through, import_of};

/// No project has a file there.
const PATH: &str = "/library/Library";

/// A function that does what a use of the library does.
pub struct Defined<'a> {
    pub function: Member<'a>,
    /// What its parameters get.
    pub inputs: Vec<Site<'a>>,
}

impl Site<'_> {
    pub fn is_in_definition(self) -> bool {
        self.file().path == PATH
    }
}

impl<'a> Resolver<'a> {
    /// The definition of a call, selection or infix operator, if the types show that it applies.
    pub fn definition(&self, site: Site<'a>) -> Option<Defined<'a>> {
        let mut definitions = site.library().definitions_of(site.text()).peekable();
        definitions.peek()?;
        let owner = self.owner_of_use(site)?;
        let inputs: Vec<_> = site.children().filter(|part| self.is_input(*part)).collect();
        let fits = |function: &Member<'a>| {
            let parameters = Site::of(*function).children_in(Role::Parameter);
            parameters.clone().count() == inputs.len()
                && parameters.zip(&inputs).all(|(parameter, input)| self.takes(parameter, *input))
        };
        let is_receiver = |input: &Site<'a>| input.node.role() != Role::Argument;
        let is_on = |on: &str| match owner.as_str() {
            "" => on.is_empty() || lists(on, "this"),
            owner => lists(on, owner) || on == "*" && inputs.first().is_some_and(is_receiver),
        };
        let function = definitions
            .filter(|it| is_on(it.on))
            .filter_map(|it| self.parsed(site, it))
            .find(fits)?;
        Some(Defined { function, inputs })
    }

    /// The type, class or package that has the used member: empty for the top level, `this` if
    /// it may be inherited, and `?` for no type of a library. `None` if the member may be another
    /// than the library's.
    fn owner_of_use(&self, site: Site<'a>) -> Option<String> {
        let (found, import) = (self.resolve(site), import_of(site.file(), site.text()));
        if !matches!(found.target, Target::Unknown | Target::Missing) {
            return None;
        }
        match (site.child(Role::Receiver).or(site.child(Role::Left)), import) {
            (Some(receiver), None) => {
                let known = self.type_of(receiver).filter(|known| known.class.is_none());
                Some(known.map_or_else(|| "?".to_owned(), |known| known.name.to_string()))
            }
            (None, Some(import)) if import.alias.is_none() => {
                import.path.rsplit('.').nth(1).map(str::to_owned)
            }
            (None, None) if site.kind() == Kind::Call => {
                Some(if found.through == Through::Nothing { "" } else { "this" }.to_owned())
            }
            _ => None,
        }
    }

    fn is_input(&self, part: Site<'a>) -> bool {
        match part.node.role() {
            Role::Receiver => !self.names_class(part),
            role => matches!(role, Role::Argument | Role::Left | Role::Right),
        }
    }

    fn takes(&self, parameter: Site<'a>, input: Site<'a>) -> bool {
        if parameter.text() == Definition::LAMBDA {
            let is_whole = |it: Node<'a>| it.child(Role::Modifier).is_none();
            let parameters = input.node.children_in(Role::Parameter);
            return input.kind() == Kind::Lambda
                && is_whole(input.node)
                && (parameters.clone().count() < 2 || !parameters.clone().any(is_whole));
        }
        if parameter.text() == Definition::NULL {
            return input.kind() == Kind::Null;
        }
        if parameter.text() == Definition::ZERO {
            return (input.kind(), input.text()) == (Kind::Number, "0");
        }
        let is_plain = !matches!(
            (input.kind(), input.text()),
            (Kind::NamedArgument | Kind::Lambda, _) | (Kind::Unary, "*" | "ref" | "out")
        );
        let wanted = self.type_of(parameter).filter(|it| it.rank().is_some() || it.is("String"));
        let is_tested = input.node.role() == Role::Receiver
            && input.parent().is_some_and(|access| access.node.has(Flags::NULL_SAFE));
        is_plain
            && wanted.is_none_or(|wanted| {
                self.type_of(input).is_some_and(|given| {
                    given.is(&wanted.name) && (wanted.nullable || !given.nullable || is_tested)
                })
            })
    }

    fn parsed(&self, site: Site<'a>, definition: &Definition) -> Option<Member<'a>> {
        self.definitions.get(definition.code, || {
            let text = format!("{}\n{}\n}}\n", site.library().definition_prefix, definition.code);
            let file = self.keep(Arc::new(site.file().front_end.outline(PATH, &text)));
            let mut members = file.all_classes().flat_map(|class| class.members());
            members.find(|it| it.kind() == Kind::Method && it.node.tree().problem().is_none())
        })
    }
}
