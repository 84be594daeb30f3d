//! Lowers Kotlin's classes, members and variables.

use unfactor_ir::{Draft, Flags, Flavor, Kind, Role, Span};

use super::Kotlin;
use super::outline::{class_parts, is_member};
use crate::language::{Owner, Place};
use crate::lower::{
    Lower, Prefix, around, expression_body, flag_if, implicit, implicit_block, leaf, local_class,
    named, node, primary_field, script, suffixed,
};
use crate::syntax::Syntax;

impl Kotlin {
    pub(super) fn chunk(&self, place: Place<'_>, nodes: &[Syntax<'_>]) -> Vec<Draft> {
        if place.is_header {
            return self.header(nodes[0]);
        }
        if !is_member(nodes[0]) {
            return script(self.statements(nodes.iter().copied(), false)).into_iter().collect();
        }
        self.member_list(nodes, place.owner)
    }

    fn header(&self, syntax: Syntax<'_>) -> Vec<Draft> {
        let Some((name, flavor, body)) = class_parts(syntax) else { return Vec::new() };
        let mut prefix = self.prefix(syntax).or_visibility("public", syntax.start());
        let keywords = syntax.all("fun").chain(syntax.all("companion"));
        prefix.modifiers.extend(keywords.map(|keyword| leaf(Kind::Modifier, keyword)));
        let is_abstract =
            flavor == Flavor::Interface || prefix.has("abstract") || prefix.has("sealed");
        let flags = flag_if(is_abstract, Flags::ABSTRACT | Flags::OVERRIDABLE)
            | prefix.flag("open", Flags::OVERRIDABLE)
            | prefix.flag("sealed", Flags::SEALED)
            | flag_if(!prefix.has("inner"), Flags::STATIC);
        let class = match syntax.find("type_identifier") {
            None => Draft::new(Kind::Class, syntax.span_before(body)).text(name),
            written => named(Kind::Class, syntax.span_before(body), written),
        };
        let class = prefix.onto(class.flagged(flags));
        let class = class
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Type, syntax.find("=").and_then(|it| self.type_after(syntax, it)));
        let class = self
            .supertypes(class, syntax.inside("delegation_specifier"), flavor == Flavor::Interface)
            .with_all(Role::Other, syntax.find("type_constraints").map(|c| self.opaque(c)));
        let owner = Owner { name: &class.text, flavor };
        let primary = self.primary_constructor(syntax, owner);
        std::iter::once(class).chain(primary).collect()
    }

    pub(super) fn supertypes<'s>(
        &self,
        mut class: Draft,
        specifiers: impl Iterator<Item = Syntax<'s>>,
        is_interface: bool,
    ) -> Draft {
        for specifier in specifiers {
            let is_call = specifier.is("constructor_invocation");
            let is_delegated = specifier.is("explicit_delegation");
            let written =
                specifier.first().filter(|_| is_call || is_delegated).unwrap_or(specifier);
            let role = if is_call || is_interface { Role::Extends } else { Role::Implements };
            let delegate = self.optional(specifier.after("by")).map(|value| {
                node(Kind::Opaque, specifier).text("delegation").with(Role::Other, value)
            });
            let (supertype, marks) = self.supertype(written);
            class = class
                .with(role, supertype.flagged(flag_if(is_delegated, Flags::DELEGATED)))
                .with_all(Role::Other, marks.into_iter().chain(delegate));
        }
        class
    }

    /// The primary constructor, then the properties that it declares.
    fn primary_constructor(&self, class: Syntax<'_>, owner: Owner<'_>) -> Vec<Draft> {
        let mut calls = class.inside("delegation_specifier");
        let call = calls.find(|call| call.inside("value_arguments").next().is_some());
        let written = class.find("primary_constructor");
        let Some(span) = written.iter().chain(&call).map(|part| part.span()).reduce(Span::to)
        else {
            return Vec::new();
        };
        let (mut parameters, mut fields) = (Vec::new(), Vec::new());
        for syntax in written.iter().flat_map(|written| written.all("class_parameter")) {
            let mut prefix = self.prefix(syntax);
            let own = Prefix { annotations: prefix.annotations.clone(), ..Prefix::default() };
            let own = Prefix {
                modifiers: prefix.modifiers.extract_if(.., |m| m.text == "vararg").collect(),
                ..own
            };
            let parameter = self.parameter(syntax, syntax.span(), own, syntax.after("="));
            if syntax.has("binding_pattern_kind") {
                prefix.annotations.clear();
                let flags = member_flags(&prefix, owner, false) | property_flags(syntax);
                let prefix = prefix.or_visibility("public", syntax.start());
                fields.push(primary_field(&parameter, prefix, flags));
            }
            parameters.push(parameter);
        }
        let body = call.map(|call| {
            let arguments = self.arguments(call);
            let call = node(Kind::Call, call).text("super").with_all(Role::Argument, arguments);
            expression_body(Kind::Evaluate, call.span, call)
        });
        let constructor = Draft::new(Kind::Constructor, span)
            .text(owner.name)
            .flagged(Flags::PRIMARY | flag_if(written.is_none(), Flags::IMPLICIT));
        let prefix = written.map(|written| self.prefix(written)).unwrap_or_default();
        let constructor = prefix.or_visibility("public", span.start).onto(constructor);
        fields.insert(
            0,
            constructor.with_all(Role::Parameter, parameters).with_all(Role::Body, body),
        );
        fields
    }

    pub(super) fn local_class(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let (name, flavor, body) = class_parts(syntax)?;
        let mut header = self.header(syntax);
        header[0].flags |= Flags::YIELDS_TO_LOCALS;
        if flavor != Flavor::Class {
            let keyword = implicit(Kind::Modifier, flavor.keyword(), syntax.start());
            header[0].children.push((Role::Other, keyword));
        }
        local_class(header, syntax.span(), self.members(body, Owner { name, flavor }))
    }

    pub(super) fn members(&self, body: Option<Syntax<'_>>, owner: Owner<'_>) -> Vec<Draft> {
        self.member_list(&body.into_iter().flat_map(Syntax::named).collect::<Vec<_>>(), owner)
    }

    /// The grammar may put a property's accessors beside it.
    fn member_list(&self, nodes: &[Syntax<'_>], owner: Owner<'_>) -> Vec<Draft> {
        let lower = |parts: &[Syntax<'_>]| match parts[0].has("variable_declaration") {
            true => vec![self.property(parts[0], &parts[1..], owner)],
            false => parts.iter().map(|&part| self.member(part, owner)).collect(),
        };
        nodes.chunk_by(|_, next| is_accessor(next)).flat_map(lower).collect()
    }

    fn member(&self, syntax: Syntax<'_>, owner: Owner<'_>) -> Draft {
        match syntax.kind() {
            "function_declaration" => self.function(syntax, Some(owner)),
            "anonymous_initializer" => node(Kind::Initializer, syntax)
                .text(owner.name)
                .with(Role::Body, self.block(syntax, false)),
            "secondary_constructor" => self.secondary_constructor(syntax, owner),
            "enum_entry" => {
                let class = syntax.find("class_body").map(|body| {
                    node(Kind::Class, body)
                        .with_all(Role::Member, self.members(Some(body), Owner::ANONYMOUS))
                });
                self.prefix(syntax)
                    .or_visibility("public", syntax.start())
                    .onto(named(
                        Kind::EnumConstant,
                        syntax.span(),
                        syntax.find("simple_identifier"),
                    ))
                    .flagged(Flags::STATIC | Flags::READ_ONLY)
                    .with_all(Role::Argument, self.arguments(syntax))
                    .with_all(Role::Class, class)
            }
            "file_annotation" => node(Kind::Opaque, syntax)
                .text(syntax.kind())
                .with(Role::Annotation, self.annotation(syntax)),
            _ => self.local_class(syntax).unwrap_or_else(|| self.opaque(syntax)),
        }
    }

    /// A member of `owner`, or a local function.
    pub(super) fn function(&self, syntax: Syntax<'_>, owner: Option<Owner<'_>>) -> Draft {
        let prefix = self.prefix(syntax).or_visibility("public", syntax.start());
        let is_locked =
            prefix.annotations.iter().any(|annotation| annotation.text == "Synchronized");
        let is_bodiless = !syntax.has("function_body");
        let flags =
            owner.map(|owner| member_flags(&prefix, owner, is_bodiless)).unwrap_or_default();
        let returned = self.type_after_colon(syntax);
        let returns_nothing = returned.as_ref().is_some_and(|declared| declared.text == "Unit");
        prefix
            .onto(named(Kind::Method, syntax.span(), syntax.find("simple_identifier")))
            .flagged(flags | flag_if(is_locked, Flags::SYNCHRONIZED))
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Receiver, self.optional_type(syntax.find("receiver_type")))
            .with_all(Role::Parameter, self.parameters(syntax))
            .with_all(Role::Type, returned)
            .with_all(Role::Other, syntax.find("type_constraints").map(|c| self.opaque(c)))
            .with_all(Role::Body, self.function_body(syntax, returns_nothing))
    }

    pub(super) fn function_body(
        &self,
        function: Syntax<'_>,
        returns_nothing: bool,
    ) -> Option<Draft> {
        let body = function.find("function_body")?;
        let Some(value) = body.after("=") else { return Some(self.block(body, false)) };
        let kind = if returns_nothing { Kind::Evaluate } else { Kind::Return };
        Some(expression_body(kind, value.span(), self.expression(value)))
    }

    fn secondary_constructor(&self, syntax: Syntax<'_>, owner: Owner<'_>) -> Draft {
        let mut body = syntax.has("{").then(|| self.block(syntax, false));
        if let Some(delegation) = syntax.find("constructor_delegation_call") {
            let call = named(Kind::Call, delegation.span(), delegation.children().next())
                .with_all(Role::Argument, self.arguments(delegation));
            let body = body.get_or_insert_with(|| implicit_block(call.span, []));
            body.span = body.span.to(call.span);
            body.children.insert(0, (Role::Statement, around(Kind::Evaluate, call.span, call)));
        }
        let keyword = syntax.find("constructor").unwrap_or(syntax);
        self.prefix(syntax)
            .or_visibility("public", syntax.start())
            .onto(node(Kind::Constructor, syntax).named(owner.name, keyword.start()))
            .with_all(Role::Parameter, self.parameters(syntax))
            .with_all(Role::Body, body)
    }

    fn property(&self, syntax: Syntax<'_>, beside: &[Syntax<'_>], owner: Owner<'_>) -> Draft {
        let mut prefix = self.prefix(syntax).or_visibility("public", syntax.start());
        let declared = syntax.find("variable_declaration").unwrap_or(syntax);
        let span = syntax.span().to(beside.last().unwrap_or(&syntax).span());
        let field = named(Kind::Field, span, declared.first());
        let mut accessors = Vec::new();
        for accessor in syntax.named().filter(is_accessor).chain(beside.iter().copied()) {
            let own = self.prefix(accessor);
            if accessor.has("function_body") {
                let inherited = prefix.visibility.as_ref().map_or("public", |v| &v.text);
                let own = own.or_visibility(inherited, accessor.start());
                accessors.push(self.accessor(accessor, own, &field.text));
            } else {
                let words = own.visibility.iter().chain(&own.modifiers).map(|word| &*word.text);
                let text = words.chain([accessor.operator()]).collect::<Vec<_>>().join(" ");
                prefix.modifiers.push(node(Kind::Modifier, accessor).text(text));
                prefix.annotations.extend(own.annotations);
            }
        }
        let flags = member_flags(&prefix, owner, accessors.is_empty()) | property_flags(syntax);
        let others = syntax.find("type_constraints").map(|constraints| self.opaque(constraints));
        let backing = syntax.find("backing_field").map(|field| {
            let draft = self.prefix(field).onto(node(Kind::Opaque, field).text("backing_field"));
            let parts =
                self.type_after_colon(field).into_iter().chain(self.optional(field.after("=")));
            draft.with_all(Role::Other, parts)
        });
        prefix
            .onto(field.flagged(flags))
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Receiver, self.optional_type(syntax.find("receiver_type")))
            .with_all(Role::Type, self.type_after_colon(declared))
            .with_all(Role::Value, self.initial_value(syntax))
            .with_all(Role::Other, others.into_iter().chain(backing))
            .with_all(Role::Accessor, accessors)
    }

    pub(super) fn initial_value(&self, property: Syntax<'_>) -> Option<Draft> {
        self.optional(property.after("=").or(property.inside("property_delegate").next()))
    }

    fn accessor(&self, syntax: Syntax<'_>, prefix: Prefix, property: &str) -> Draft {
        let keyword = syntax.find("get").or(syntax.find("set")).unwrap_or(syntax);
        let mut letters = property.chars();
        let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        let name = format!("{}{capital}{}", keyword.text(), letters.as_str());
        let value = syntax.find("parameter_with_optional_type");
        let value =
            value.map(|value| self.parameter(value, value.span(), self.prefix(value), None));
        prefix
            .onto(node(Kind::Method, syntax).named(name, keyword.start()))
            .with_all(Role::Parameter, value)
            .with_all(Role::Type, self.type_after_colon(syntax))
            .with_all(Role::Body, self.function_body(syntax, syntax.is("setter")))
    }

    /// The grammar puts a parameter's modifiers and default beside it.
    pub(super) fn parameters(&self, function: Syntax<'_>) -> Vec<Draft> {
        let parts: Vec<_> =
            function.all("function_value_parameters").flat_map(Syntax::children).collect();
        let parameter = |parts: &[Syntax<'_>]| {
            let mut named = parts.iter().copied().filter(|part| part.is_named());
            let span = named.clone().map(Syntax::span).reduce(Span::to)?;
            let prefix =
                self.prefix_of(named.clone().filter(|part| part.is("parameter_modifiers")));
            let declared = named.find(|part| part.is("parameter"))?;
            Some(self.parameter(declared, span, prefix, named.next()))
        };
        parts.split(|part| part.is(",")).filter_map(parameter).collect()
    }

    pub(super) fn parameter(
        &self,
        syntax: Syntax<'_>,
        span: Span,
        mut prefix: Prefix,
        default: Option<Syntax<'_>>,
    ) -> Draft {
        let is_variadic = prefix.has("vararg");
        prefix.modifiers.retain(|modifier| modifier.text != "vararg");
        let declared = self.type_after_colon(syntax);
        prefix
            .onto(named(Kind::Parameter, span, syntax.find("simple_identifier")))
            .flagged(Flags::READ_ONLY | flag_if(is_variadic, Flags::VARIADIC))
            .with_all(
                Role::Type,
                declared.map(|t| if is_variadic { suffixed(t, "...") } else { t }),
            )
            .with_all(Role::Value, self.optional(default))
    }

    pub(super) fn type_after_colon(&self, syntax: Syntax<'_>) -> Option<Draft> {
        self.type_after(syntax, syntax.find(":")?)
    }

    /// The type that follows the child `token`. Its modifiers are a node of their own.
    pub(super) fn type_after(&self, syntax: Syntax<'_>, token: Syntax<'_>) -> Option<Draft> {
        let mut rest = syntax.children().skip_while(|part| part.id() <= token.id());
        let first = rest.next()?;
        let last = if first.is("type_modifiers") { rest.next()? } else { first };
        Some(self.type_within(syntax, first.span().to(last.span())))
    }

    fn type_parameters(&self, declaration: Syntax<'_>) -> Vec<Draft> {
        let parameter = |syntax: Syntax<'_>| {
            let prefix = self.prefix_of(syntax.all("type_parameter_modifiers"));
            let flags = prefix.flag("reified", Flags::REIFIED);
            prefix
                .onto(named(Kind::TypeParameter, syntax.span(), syntax.find("type_identifier")))
                .flagged(flags)
                .with_all(Role::Extends, self.type_after_colon(syntax))
        };
        declaration.inside("type_parameters").map(parameter).collect()
    }

    pub(super) fn prefix(&self, declaration: Syntax<'_>) -> Prefix {
        self.prefix_of(declaration.all("modifiers").chain(declaration.all("parameter_modifiers")))
    }

    fn prefix_of<'s>(&self, lists: impl Iterator<Item = Syntax<'s>>) -> Prefix {
        let mut prefix = Prefix::default();
        for part in lists.flat_map(Syntax::named) {
            match part.kind() {
                "annotation" => prefix.annotations.push(self.annotation(part)),
                "visibility_modifier" => prefix.add_visibility(part),
                "context_parameters" => {
                    prefix.modifiers.push(Draft { kind: Kind::Modifier, ..self.type_node(part) });
                }
                _ => prefix.modifiers.push(leaf(Kind::Modifier, part)),
            }
        }
        prefix
    }

    pub(super) fn annotation(&self, syntax: Syntax<'_>) -> Draft {
        let last = syntax.last().unwrap_or(syntax);
        let is_call = last.is("constructor_invocation") && !syntax.has("[");
        let written = last.first().filter(|_| is_call).unwrap_or(last);
        let end = if syntax.has("[") { syntax.span().end } else { written.span().end };
        let span = Span { start: syntax.start().wrapping_add(1), end };
        let text: String = syntax.source(span).split_whitespace().collect();
        let arguments = if is_call { self.arguments(last) } else { Vec::new() };
        node(Kind::Annotation, syntax).named(text, span.start).with_all(Role::Argument, arguments)
    }
}

fn member_flags(prefix: &Prefix, owner: Owner<'_>, is_bodiless: bool) -> Flags {
    let in_interface = owner.flavor == Flavor::Interface;
    let is_open =
        in_interface || ["open", "abstract", "override"].iter().any(|word| prefix.has(word));
    prefix.flag("override", Flags::OVERRIDES)
        | flag_if(prefix.has("operator") || prefix.has("external"), Flags::UNSPELT)
        | flag_if(matches!(owner.flavor, Flavor::Object | Flavor::Module), Flags::STATIC)
        | flag_if(prefix.has("abstract") || in_interface && is_bodiless, Flags::ABSTRACT)
        | flag_if(is_open && !prefix.has("final") && !prefix.has("private"), Flags::OVERRIDABLE)
}

fn property_flags(syntax: Syntax<'_>) -> Flags {
    Flags::PROPERTY | variable_flags(syntax)
}

pub(super) fn variable_flags(syntax: Syntax<'_>) -> Flags {
    let keyword = syntax.find("binding_pattern_kind").map(Syntax::text);
    flag_if(keyword == Some("val"), Flags::READ_ONLY)
        | flag_if(syntax.has("property_delegate"), Flags::DELEGATED)
}

fn is_accessor(syntax: &Syntax<'_>) -> bool {
    matches!(syntax.kind(), "getter" | "setter")
}
