//! The type of what an operator gives.

use unfactor_ir::{Flags, Kind, Role};

use crate::types::has_other_sign;
use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    pub(crate) fn unary_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        let operand = self.part(site, Role::Operand);
        match site.text() {
            "!" if site.kind() == Kind::Unary => match operand {
                // A class's own operator may give anything.
                Some(known) if known.class.is_some() => None,
                _ => {
                    Some(Type::named("boolean").lifted(site, operand.is_some_and(|it| it.nullable)))
                }
            },
            _ if site.node.is_await() => operand?.argument(0),
            // Where a `?` is a hint, so is this, and it leaves a struct as it is.
            "!" | "!!" if site.library().hints_at_nulls => operand,
            "!" | "!!" => Some(Type { nullable: false, ..operand? }),
            "+" | "-" | "~" => match operand.as_ref()?.promoted(&Type::named("int")) {
                Some(number) if number.is("uint") && site.text() == "-" => None,
                Some(number) => Some(number.lifted(site, operand?.nullable)),
                None => operand.filter(|_| site.text() == "~"),
            },
            "*" => Some(Type::array_of(operand?.element()?)),
            "^" | "&" => None,
            _ => operand,
        }
    }

    pub(crate) fn binary_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        let (left, right) = (|| self.part(site, Role::Left), || self.part(site, Role::Right));
        let is_text = |operand: Option<Type<'a>>| operand.is_some_and(|known| known.is("String"));
        let adds_otherwise = |it: Type<'a>| !it.arguments.is_empty() || self.has_operators(&it);
        let lifted = |result: Type<'a>| {
            result.lifted(site, [left(), right()].into_iter().flatten().any(|it| it.nullable))
        };
        let operands = || site.child(Role::Left).zip(site.child(Role::Right));
        match site.text() {
            "==" | "!=" | "===" | "!==" | "<" | ">" | "<=" | ">=" | "&&" | "||" | "in" => {
                Some(Type::named("boolean"))
            }
            "+" if is_text(right()) && !left().is_some_and(adds_otherwise) || is_text(left()) => {
                Some(Type::named("String"))
            }
            "&" | "|" | "^" if left().is_some_and(|it| it.is("boolean")) => {
                Some(lifted(Type::named("boolean")))
            }
            // Where nothing widens, a letter and a distance give another letter.
            "+" | "-" if !site.library().widens_arguments && left()?.is("char") => {
                Some(Type::named(if right()?.is("char") { "int" } else { "char" }))
            }
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" => {
                let (one, other) = operands()?;
                self.promoted_type(one, other).map(lifted)
            }
            "<<" | ">>" | ">>>" | "shl" | "shr" => {
                left()?.promoted(&Type::named("int")).map(lifted)
            }
            "?:" | "??" => operands().and_then(|(value, other)| self.fallback_type(value, other)),
            ".." | "..<" | "until" | "downTo" => {
                let first = left().filter(|it| it.class.is_none())?;
                let promoted = || first.promoted(&right().unwrap_or(first.clone()));
                let element = if first.is("char") { None } else { promoted() };
                Some(Type { arguments: vec![element.unwrap_or(first)], ..Type::named("Iterable") })
            }
            _ => None,
        }
    }

    /// The type in which two numbers meet. A signed one that is no literal may need a wider type
    /// than an unsigned one does.
    pub(crate) fn promoted_type(&self, one: Site<'a>, other: Site<'a>) -> Option<Type<'a>> {
        let promoted = self.type_of(one)?.promoted(&self.type_of(other)?)?;
        let changes_sign = |operand: Site<'a>| {
            operand.kind() != Kind::Number
                && self.type_of(operand).is_some_and(|it| has_other_sign(&it, &promoted))
        };
        (!changes_sign(one) && !changes_sign(other)).then_some(promoted)
    }

    /// Whether the class of a type defines an operator or a conversion.
    pub fn has_operators(&self, known: &Type<'a>) -> bool {
        known.class.is_some_and(|class| {
            !class.file.profile().library.comparison_prefix.is_empty()
                && class.members().any(|it| it.has(Flags::UNSPELT))
        })
    }
}
