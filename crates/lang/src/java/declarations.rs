//! Lowers Java's classes, members and variables.

use unfactor_ir::{Draft, Flags, Flavor, Kind, Role, Span, only};

use super::Java;
use super::outline::flavor_of;
use crate::language::{Owner, Place};
use crate::lower::{
    Lower, Prefix, flag_if, implicit, leaf, local_class, named, node, primary_field, suffixed,
};
use crate::syntax::Syntax;

impl Java {
    pub(super) fn chunk(&self, place: Place<'_>, nodes: &[Syntax<'_>]) -> Vec<Draft> {
        let lower = |&syntax: &Syntax<'_>| match place.is_header {
            true => self.header(syntax, place.outer),
            false => self.member(syntax, place.owner),
        };
        nodes.iter().flat_map(lower).collect()
    }

    fn header(&self, syntax: Syntax<'_>, outer: Option<Flavor>) -> Vec<Draft> {
        let in_interface = matches!(outer, Some(Flavor::Interface | Flavor::Annotation));
        let default = if in_interface { "public" } else { "package" };
        let mut prefix = self.prefix(syntax).or_visibility(default, syntax.start());
        if flavor_of(syntax) == Some(Flavor::Record) {
            prefix = prefix.implying("final", syntax.start());
        }
        let is_closed = matches!(flavor_of(syntax), Some(Flavor::Enum | Flavor::Record));
        let flags = prefix.flag("static", Flags::STATIC)
            | prefix.flag("abstract", Flags::ABSTRACT)
            | prefix.flag("sealed", Flags::SEALED)
            | flag_if(syntax.has("interface"), Flags::ABSTRACT)
            | flag_if(!is_closed && !prefix.has("final"), Flags::OVERRIDABLE);
        let types = |kind| syntax.inside(kind).flat_map(Syntax::named).map(|t| self.type_node(t));
        let (span, name) = (syntax.span_before(syntax.field("body")), syntax.field("name"));
        let visibility = prefix.visibility.as_ref().map_or(default.into(), |v| v.text.clone());
        let class = prefix
            .onto(named(Kind::Class, span, name).flagged(flags))
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Extends, syntax.inside("superclass").map(|t| self.type_node(t)))
            .with_all(Role::Extends, types("extends_interfaces"))
            .with_all(Role::Implements, types("super_interfaces"))
            .with_all(Role::Other, syntax.find("permits").map(|permits| self.opaque(permits)));
        let mut group = vec![class];
        if let (Some(components), Some(name)) = (syntax.field("parameters"), name) {
            let parameters = self.parameters(components);
            let prefix = |at| Prefix::default().or_visibility("private", at).implying("final", at);
            let field = |p: &Draft| primary_field(p, prefix(p.span.start), Flags::READ_ONLY);
            let fields: Vec<_> = parameters.iter().map(field).collect();
            let constructor =
                named(Kind::Constructor, name.span().to(components.span()), Some(name))
                    .flagged(Flags::PRIMARY)
                    .with(Role::Visibility, implicit(Kind::Modifier, &visibility, name.start()));
            group.push(constructor.with_all(Role::Parameter, parameters));
            group.extend(fields);
        }
        group
    }

    pub(super) fn local_class(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let owner = Owner { name: syntax.field("name")?.text(), flavor: flavor_of(syntax)? };
        let mut header = self.header(syntax, None);
        // A local class has no outline to say what flavor it is.
        if owner.flavor != Flavor::Class {
            let keyword = implicit(Kind::Modifier, owner.flavor.keyword(), syntax.start());
            header[0].children.push((Role::Other, keyword));
        }
        local_class(header, syntax.span(), self.members(syntax.field("body")?, owner))
    }

    pub(super) fn anonymous_class(&self, body: Syntax<'_>) -> Draft {
        node(Kind::Class, body).with_all(Role::Member, self.members(body, Owner::ANONYMOUS))
    }

    fn members(&self, body: Syntax<'_>, owner: Owner<'_>) -> Vec<Draft> {
        body.named().flat_map(|member| self.member(member, owner)).collect()
    }

    fn member(&self, syntax: Syntax<'_>, owner: Owner<'_>) -> Vec<Draft> {
        vec![match syntax.kind() {
            "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                return self.fields(syntax, owner);
            }
            "enum_body_declarations" => return self.members(syntax, owner),
            "method_declaration" | "annotation_type_element_declaration" => {
                self.function(Kind::Method, syntax, owner)
            }
            "constructor_declaration" | "compact_constructor_declaration" => {
                self.function(Kind::Constructor, syntax, owner)
            }
            "block" | "static_initializer" => node(Kind::Initializer, syntax)
                .text(owner.name)
                .flagged(flag_if(syntax.has("static"), Flags::STATIC))
                .with_all(Role::Modifier, syntax.find("static").map(|s| leaf(Kind::Modifier, s)))
                .with(
                    Role::Body,
                    self.body(
                        syntax,
                        syntax.find("block").filter(|_| syntax.has("static")).or(Some(syntax)),
                    ),
                ),
            "enum_constant" => self
                .prefix(syntax)
                .or_visibility("public", syntax.start())
                .onto(named(Kind::EnumConstant, syntax.span(), syntax.field("name")))
                .flagged(Flags::STATIC | Flags::READ_ONLY)
                .with_all(Role::Argument, self.arguments(syntax))
                .with_all(Role::Class, syntax.field("body").map(|body| self.anonymous_class(body))),
            _ => self.local_class(syntax).unwrap_or_else(|| self.opaque(syntax)),
        }]
    }

    fn function(&self, kind: Kind, syntax: Syntax<'_>, owner: Owner<'_>) -> Draft {
        let default = match owner.flavor {
            Flavor::Interface | Flavor::Annotation => "public",
            _ => "package",
        };
        let mut prefix = self.prefix(syntax).or_visibility(default, syntax.start());
        let is_default =
            |part: &Syntax<'_>| syntax.field("value").is_some_and(|it| it.id() == part.id());
        let parts = syntax.named().filter(|part| !is_default(part));
        prefix.annotations.extend(parts.filter_map(|part| self.type_annotation(part)));
        let is_compact = syntax.is("compact_constructor_declaration");
        if is_compact {
            prefix.modifiers.push(implicit(Kind::Modifier, "compact", syntax.start()));
        }
        let body = syntax.field("body").map(|body| self.body(syntax, Some(body)));
        let is_unnamed_element = syntax.is("annotation_type_element_declaration")
            && syntax.field("name").is_some_and(|name| name.text() == "value");
        let is_closed = ["static", "private", "final"].iter().any(|keyword| prefix.has(keyword));
        let flags = prefix.flag("static", Flags::STATIC)
            | prefix.flag("synchronized", Flags::SYNCHRONIZED)
            | flag_if(is_compact, Flags::COMPACT)
            | flag_if(prefix.has("native") || is_unnamed_element, Flags::UNSPELT)
            | flag_if(body.is_none() && !prefix.has("native"), Flags::ABSTRACT)
            | flag_if(kind == Kind::Method && !is_closed, Flags::OVERRIDABLE)
            | flag_if(prefix.annotations.iter().any(|a| a.text == "Override"), Flags::OVERRIDES);
        let receiver = syntax.inside("formal_parameters").find(|p| p.is("receiver_parameter"));
        prefix
            .onto(named(kind, syntax.span(), syntax.field("name")).flagged(flags))
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Parameter, syntax.fields("parameters").flat_map(|p| self.parameters(p)))
            .with_all(Role::Type, self.declared_type(syntax.field("type"), syntax))
            .with_all(Role::Throws, syntax.inside("throws").map(|thrown| self.type_node(thrown)))
            .with_all(Role::Other, receiver.map(|receiver| self.opaque(receiver)))
            .with_all(Role::Other, self.optional(syntax.field("value")))
            .with_all(Role::Body, body)
    }

    fn fields(&self, syntax: Syntax<'_>, owner: Owner<'_>) -> Vec<Draft> {
        let default = if owner.is_interface() { "public" } else { "package" };
        let prefix = self.prefix(syntax).or_visibility(default, syntax.start());
        let flags = prefix.flag("static", Flags::STATIC)
            | flag_if(owner.is_interface(), Flags::STATIC | Flags::READ_ONLY);
        let is_alone = syntax.fields("declarator").count() == 1;
        let field = |declarator: Syntax<'_>| {
            let span = if is_alone { syntax.span() } else { declarator.span() };
            self.variable(Kind::Field, span, prefix.clone(), syntax, declarator).flagged(flags)
        };
        syntax.fields("declarator").map(field).collect()
    }

    /// A variable whose type is a child of `declaration`, and whose name and value are children of
    /// `declarator`.
    pub(super) fn variable(
        &self,
        kind: Kind,
        span: Span,
        prefix: Prefix,
        declaration: Syntax<'_>,
        declarator: Syntax<'_>,
    ) -> Draft {
        let flags = prefix.flag("final", Flags::READ_ONLY);
        let written = declaration.field("type").or(declaration.find("catch_type"));
        let value = declarator.field("value").filter(|_| !declarator.is("enhanced_for_statement"));
        prefix
            .onto(named(kind, span, declarator.field("name")).flagged(flags))
            .with_all(Role::Type, self.declared_type(written, declarator))
            .with_all(Role::Value, self.optional(value))
    }

    /// A type, with the brackets that follow the declared name.
    fn declared_type(&self, written: Option<Syntax<'_>>, declarator: Syntax<'_>) -> Option<Draft> {
        let declared = self.type_node(written?);
        let Some(brackets) = self.optional_type(declarator.field("dimensions")) else {
            return Some(declared);
        };
        let mut declared = suffixed(declared, &brackets.text);
        declared.children.extend(brackets.children);
        Some(declared)
    }

    pub(super) fn parameters(&self, list: Syntax<'_>) -> Vec<Draft> {
        let parameter = |syntax: Syntax<'_>| {
            let declarator = syntax.find("variable_declarator").unwrap_or(syntax);
            let mut prefix = self.prefix(syntax);
            prefix.annotations.extend(syntax.fields("annotations").map(|a| self.annotation(a)));
            let mut draft =
                self.variable(Kind::Parameter, syntax.span(), prefix, syntax, declarator);
            if let (true, Some((Role::Type, declared))) =
                (syntax.has("..."), draft.children.last_mut())
            {
                declared.text = format!("{}...", declared.text).into();
                draft.flags |= Flags::VARIADIC;
            }
            draft
        };
        list.named().filter(|syntax| !syntax.is("receiver_parameter")).map(parameter).collect()
    }

    fn type_parameters(&self, declaration: Syntax<'_>) -> Vec<Draft> {
        let parameter = |syntax: Syntax<'_>| {
            named(Kind::TypeParameter, syntax.span(), syntax.find("type_identifier"))
                .with_all(Role::Annotation, syntax.named().filter_map(|a| self.type_annotation(a)))
                .with_all(Role::Extends, syntax.inside("type_bound").map(|t| self.type_node(t)))
        };
        declaration.inside("type_parameters").map(parameter).collect()
    }

    pub(super) fn prefix(&self, declaration: Syntax<'_>) -> Prefix {
        let mut prefix = Prefix::default();
        for part in declaration.all("modifiers").flat_map(Syntax::children) {
            match part.kind() {
                "annotation" | "marker_annotation" => {
                    prefix.annotations.push(self.annotation(part))
                }
                "visibility" => prefix.add_visibility(part),
                _ => prefix.modifiers.push(leaf(Kind::Modifier, part)),
            }
        }
        prefix
    }

    pub(super) fn annotation(&self, syntax: Syntax<'_>) -> Draft {
        let draft = node(Kind::Annotation, syntax);
        let Some(name) = self.optional_type(syntax.field("name")) else { return draft };
        // A lone element is called `value`, whether that is written or not.
        let lone = only(syntax.fields("arguments").flat_map(Syntax::named));
        let arguments = match lone.filter(|it| it.field("key").is_some_and(|k| k.text() == "value"))
        {
            Some(pair) => vec![self.part(pair, "value")],
            None => self.arguments(syntax),
        };
        draft.named(name.text, name.span.start).with_all(Role::Argument, arguments)
    }
}
