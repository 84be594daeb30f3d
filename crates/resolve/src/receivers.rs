//! The objects that `this` may be, and whose members need no receiver.

use unfactor_ir::{Kind, Node, Role};

use crate::{Resolver, Site, Through, Type};

impl<'a> Resolver<'a> {
    /// The objects whose members are in scope at `site`, innermost first.
    pub fn receivers(&self, site: Site<'a>) -> Vec<Through<'a>> {
        let has_receiver = |outer: &Site<'a>| match outer.kind() {
            Kind::Class => {
                outer.node.role() != Role::Member
                    || outer.parent().is_some_and(|p| p.kind() != Kind::Group)
            }
            Kind::Lambda => self.lambda_receiver(*outer).is_some(),
            Kind::Method | Kind::Field => outer.node.child(Role::Receiver).is_some(),
            _ => false,
        };
        let inner =
            site.ancestors().filter(has_receiver).map(|outer| Through::Receiver(outer.node));
        let classes = site.class().and_outers();
        inner.chain(classes.map(Through::Instance)).collect()
    }

    pub fn receiver_type(&self, site: Site<'a>, through: Through<'a>) -> Option<Type<'a>> {
        match through {
            Through::Nothing => None,
            Through::Instance(class) => Some(Type::of_class(class)),
            Through::Receiver(node) => match node.kind() {
                Kind::Class => self.inner_supertypes(site.at(node)).into_iter().next(),
                Kind::Lambda => match self.lambda_receiver(site.at(node))? {
                    Some(subject) => self.type_of(subject),
                    None if let Some((parameter, written)) =
                        self.declared_receiver(site.at(node)) =>
                    {
                        self.written_type(parameter, written)
                    }
                    None => {
                        let (call, mut builders) = (node.parent()?, site.library().builders.iter());
                        builders.find(|it| it.0 == call.text()).map(|it| Type::named(it.1))
                    }
                },
                _ => self.type_of(site.at(node.child(Role::Receiver)?)),
            },
        }
    }

    pub(crate) fn this(&self, site: Site<'a>) -> Through<'a> {
        let receivers = self.receivers(site);
        let is_meant = |through: &&Through<'a>| match through {
            Through::Instance(class) => {
                site.text().is_empty() || site.text().rsplit('.').next() == Some(class.name())
            }
            Through::Receiver(node) if site.kind() == Kind::Super => {
                node.kind() == Kind::Class && site.text().is_empty()
            }
            Through::Receiver(node) => {
                let call = node.parent().filter(|_| node.kind() == Kind::Lambda);
                ["", node.text(), call.map_or("", Node::text)].contains(&site.text())
            }
            Through::Nothing => false,
        };
        receivers.iter().find(is_meant).copied().unwrap_or(Through::Instance(site.class()))
    }
}
