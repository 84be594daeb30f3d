//! Lowers C#'s classes, members and variables.

use unfactor_ir::{Draft, Flags, Flavor, Kind, Role, Span, type_text};

use super::CSharp;
use super::outline::{body_of, flavor_of};
use super::profile::PROFILE;
use crate::language::{Owner, Place};
use crate::lower::{
    Lower, Prefix, around, expression_body, flag_if, implicit, implicit_block, leaf, named, node,
    primary_field, script, suffixed,
};
use crate::syntax::Syntax;

impl CSharp<'_> {
    pub(super) fn chunk(&self, place: Place<'_>, nodes: &[Syntax<'_>]) -> Vec<Draft> {
        if place.is_header {
            return self.header(nodes[0], place.outer);
        }
        if nodes[0].is("global_statement") {
            let statements = nodes.iter().filter_map(|global| self.statement(global.first()?));
            return script(statements.collect()).into_iter().collect();
        }
        nodes.iter().flat_map(|&member| self.member(member, place.owner)).collect()
    }

    fn header(&self, syntax: Syntax<'_>, outer: Option<Flavor>) -> Vec<Draft> {
        let flavor = flavor_of(syntax).unwrap_or(Flavor::Class);
        let default = default_visibility(outer.unwrap_or(Flavor::Module));
        let mut prefix = self.prefix(syntax).or_visibility(default, syntax.start());
        let keywords =
            syntax.all("ref").chain(syntax.all("struct").filter(|_| flavor == Flavor::Record));
        prefix.modifiers.extend(keywords.map(|keyword| leaf(Kind::Modifier, keyword)));
        let is_closed = syntax.has("struct") || matches!(flavor, Flavor::Enum | Flavor::Delegate);
        let flags = prefix.flag("static", Flags::STATIC)
            | prefix.flag("partial", Flags::PARTIAL)
            | prefix.flag("readonly", Flags::READ_ONLY)
            | flag_if(prefix.has("abstract") || flavor == Flavor::Interface, Flags::ABSTRACT)
            | flag_if(
                !is_closed && !prefix.has("sealed") && !prefix.has("static"),
                Flags::OVERRIDABLE,
            );
        let mut class = prefix
            .onto(named(Kind::Class, syntax.span_before(body_of(syntax)), syntax.field("name")))
            .flagged(flags)
            .with_all(Role::TypeParameter, self.type_parameters(syntax));
        let bases = syntax.inside("base_list").flat_map(|base| match base.kind() {
            "primary_constructor_base_type" => base.named().collect(),
            _ => vec![base],
        });
        let (arguments, types): (Vec<_>, Vec<_>) = bases.partition(|base| base.is("argument_list"));
        for (at, base) in types.into_iter().map(|base| self.type_node(base)).enumerate() {
            let may_be_class =
                at == 0 && !syntax.has("struct") && !is_named_as_interface(&base.text);
            let extends = may_be_class || flavor == Flavor::Interface;
            class = class.with(if extends { Role::Extends } else { Role::Implements }, base);
        }
        let members = match flavor {
            Flavor::Delegate => {
                class = class.with(Role::Extends, implicit(Kind::Type, "Delegate", syntax.start()));
                Vec::from_iter(self.invoker(syntax))
            }
            _ => self.primary_constructor(syntax, arguments.first().copied()),
        };
        let class = class.with_all(Role::Other, self.constraints(syntax));
        std::iter::once(class).chain(members).collect()
    }

    /// The method that the compiler makes of a delegate's signature.
    fn invoker(&self, delegate: Syntax<'_>) -> Option<Draft> {
        let (returned, list) = (delegate.field("type")?, delegate.field("parameters")?);
        let method = Draft::new(Kind::Method, returned.span().to(list.span())).text("Invoke");
        Some(
            method
                .with(Role::Visibility, implicit(Kind::Modifier, "public", returned.start()))
                .with_all(Role::Parameter, self.parameters(list))
                .with(Role::Type, self.type_node(returned)),
        )
    }

    fn primary_constructor(&self, class: Syntax<'_>, base: Option<Syntax<'_>>) -> Vec<Draft> {
        let (Some(name), Some(list)) = (class.field("name"), class.find("parameter_list")) else {
            return Vec::new();
        };
        let parameters = self.parameters(list);
        let (visibility, flags) = match class.is("record_declaration") {
            true => ("public", Flags::PROPERTY | Flags::READ_ONLY),
            false => ("private", Flags::empty()),
        };
        let field = |parameter: &Draft| {
            let prefix = Prefix::default().or_visibility(visibility, parameter.span.start);
            primary_field(parameter, prefix, flags)
        };
        let mut group: Vec<_> = parameters.iter().map(field).collect();
        let body = base.map(|list| {
            let call = node(Kind::Call, list).text("super");
            let call = call.with_all(Role::Argument, list.named().map(|a| self.expression(a)));
            expression_body(Kind::Evaluate, list.span(), call)
        });
        let constructor =
            named(Kind::Constructor, name.span().to(base.unwrap_or(list).span()), Some(name))
                .flagged(Flags::PRIMARY)
                .with(Role::Visibility, implicit(Kind::Modifier, "public", name.start()));
        group.insert(
            0,
            constructor.with_all(Role::Parameter, parameters).with_all(Role::Body, body),
        );
        group
    }

    pub(super) fn member(&self, syntax: Syntax<'_>, owner: Owner<'_>) -> Vec<Draft> {
        if let Some(members) = self.extension_members(syntax, owner) {
            return members;
        }
        let mut prefix =
            self.prefix(syntax).or_visibility(default_visibility(owner.flavor), syntax.start());
        let keywords = ["event", "implicit", "explicit", "checked", "extern"];
        let keywords = syntax.children().filter(|part| keywords.contains(&part.kind()));
        prefix.modifiers.extend(keywords.map(|keyword| leaf(Kind::Modifier, keyword)));
        let flags = member_flags(&prefix, owner, syntax);
        vec![match syntax.kind() {
            "field_declaration" | "event_field_declaration" => {
                let fields = self.variables(Kind::Field, syntax, &prefix);
                let is_alone = fields.len() == 1;
                let field = |field: Draft| Draft {
                    span: if is_alone { syntax.span() } else { field.span },
                    ..field
                };
                return fields.into_iter().map(|draft| field(draft).flagged(flags)).collect();
            }
            "property_declaration" | "indexer_declaration" | "event_declaration" => {
                self.property(syntax, prefix).flagged(flags)
            }
            "constructor_declaration" if prefix.has("static") => self
                .function(Kind::Initializer, syntax, Prefix { visibility: None, ..prefix })
                .flagged(flags),
            "constructor_declaration" => self.function(Kind::Constructor, syntax, prefix),
            "method_declaration"
            | "operator_declaration"
            | "conversion_operator_declaration"
            | "destructor_declaration" => {
                self.function(Kind::Method, syntax, prefix).flagged(flags)
            }
            "enum_member_declaration" => prefix
                .onto(named(Kind::EnumConstant, syntax.span(), syntax.field("name")))
                .flagged(Flags::STATIC | Flags::READ_ONLY)
                .with_all(Role::Value, self.optional(syntax.field("value"))),
            _ => self.opaque(syntax),
        }]
    }

    pub(super) fn function(&self, kind: Kind, syntax: Syntax<'_>, prefix: Prefix) -> Draft {
        let returned = self.optional_type(syntax.field("returns").or(syntax.field("type")));
        let mut draft = named(kind, syntax.span(), syntax.field("name"));
        if let Some(keyword) = syntax.find("operator") {
            let converted = returned.as_ref().map(|to| format!(" {}", to.text)).unwrap_or_default();
            let symbol = syntax.field("operator").map_or(&*converted, Syntax::text);
            draft = draft.named(format!("operator{symbol}"), keyword.start());
        } else if let Some(tilde) = syntax.find("~") {
            let name = format!("~{}", draft.text);
            draft = draft.named(name, tilde.start());
        }
        let returns_nothing = returned.as_ref().is_none_or(|declared| {
            declared.text == "void" || prefix.has("async") && !declared.text.contains('<')
        });
        let mut body = self.function_body(syntax.field("body"), returns_nothing);
        if let Some(initializer) = syntax.find("constructor_initializer") {
            let keyword = initializer.children().nth(1).unwrap_or(initializer);
            let call =
                Draft::new(Kind::Call, Span { start: keyword.start(), ..initializer.span() })
                    .text(if keyword.is("base") { "super" } else { "this" })
                    .with_all(Role::Argument, self.arguments(initializer));
            let body = body.get_or_insert_with(|| implicit_block(call.span, []));
            body.span = body.span.to(call.span);
            body.children.insert(0, (Role::Statement, around(Kind::Evaluate, call.span, call)));
        }
        let flags = prefix.flag("readonly", Flags::READ_ONLY) | reference_flag(syntax);
        prefix
            .onto(draft)
            .flagged(flags)
            .with_all(Role::TypeParameter, self.type_parameters(syntax))
            .with_all(Role::Parameter, syntax.fields("parameters").flat_map(|p| self.parameters(p)))
            .with_all(Role::Type, returned)
            .with_all(Role::Other, self.constraints(syntax))
            .with_all(Role::Body, body)
    }

    fn function_body(&self, body: Option<Syntax<'_>>, returns_nothing: bool) -> Option<Draft> {
        let body = body?;
        let Some(value) = body.after("=>") else { return self.statement(body) };
        let kind = if returns_nothing { Kind::Evaluate } else { Kind::Return };
        Some(expression_body(kind, value.span(), self.expression(value)))
    }

    /// An accessor without a body is a modifier of its property: `get`, `private set`.
    fn property(&self, syntax: Syntax<'_>, mut prefix: Prefix) -> Draft {
        let field = match syntax.find("this") {
            Some(keyword) => node(Kind::Field, syntax).named("this", keyword.start()),
            None => named(Kind::Field, syntax.span(), syntax.field("name")),
        };
        let visibility = prefix.visibility.as_ref().map(|v| v.text.clone()).unwrap_or_default();
        let arrow = syntax.find("arrow_expression_clause");
        let (mut accessors, mut is_settable) = (Vec::new(), false);
        for accessor in syntax.inside("accessor_list").chain(arrow) {
            let keyword = accessor.field("name").map_or("get", Syntax::text);
            let (own, body) = (self.prefix(accessor), accessor.field("body").or(arrow));
            is_settable |= !matches!(keyword, "get" | "init");
            if body.is_none() && !syntax.has("this") {
                let words = own.visibility.iter().chain(&own.modifiers).map(|word| &*word.text);
                let text = words.chain([keyword]).collect::<Vec<_>>().join(" ");
                prefix.modifiers.push(node(Kind::Modifier, accessor).text(text));
                prefix.annotations.extend(own.annotations);
                continue;
            }
            let property = if syntax.has("this") { "Item" } else { &field.text };
            let start = accessor.field("name").unwrap_or(accessor).start();
            let method = node(Kind::Method, accessor)
                .named(format!("{keyword}{property}"), start)
                .flagged(flag_if(syntax.has("this"), Flags::UNSPELT));
            let value = (keyword != "get").then(|| {
                implicit(Kind::Parameter, "value", start)
                    .with_all(Role::Type, self.optional_type(syntax.field("type")))
            });
            accessors.push(
                own.or_visibility(&visibility, accessor.start())
                    .onto(method)
                    .with_all(
                        Role::Parameter,
                        syntax.fields("parameters").flat_map(|p| self.parameters(p)),
                    )
                    .with_all(Role::Parameter, value)
                    .with_all(Role::Body, self.function_body(body, keyword != "get")),
            );
        }
        prefix
            .onto(field.flagged(Flags::PROPERTY | flag_if(!is_settable, Flags::READ_ONLY)))
            .flagged(reference_flag(syntax))
            .with_all(Role::Type, self.optional_type(syntax.field("type")))
            .with_all(Role::Value, self.optional(syntax.after("=")))
            .with_all(Role::Other, self.constraints(syntax))
            .with_all(Role::Accessor, accessors)
    }

    /// The variables of the declaration that is `syntax` or its child.
    pub(super) fn variables(&self, kind: Kind, syntax: Syntax<'_>, prefix: &Prefix) -> Vec<Draft> {
        let declaration = syntax.find("variable_declaration").unwrap_or(syntax);
        let flags = flag_if(prefix.has("const") || prefix.has("readonly"), Flags::READ_ONLY);
        let variable = |declarator: Syntax<'_>| {
            let size = declarator.find("bracketed_argument_list").map(|size| self.opaque(size));
            prefix
                .clone()
                .onto(named(kind, declarator.span(), declarator.field("name")).flagged(flags))
                .with_all(Role::Type, self.optional_type(declaration.field("type")))
                .with_all(Role::Value, self.optional(declarator.after("=")))
                .with_all(Role::Other, size)
        };
        declaration.all("variable_declarator").map(variable).collect()
    }

    pub(super) fn parameter(&self, syntax: Syntax<'_>) -> Draft {
        let prefix = self.prefix(syntax);
        // In a lambda, the grammar takes `ref` for a part of the type.
        let is_reference = prefix.has("ref") || prefix.has("out") || syntax.has("ref_type");
        let flags =
            flag_if(is_reference, Flags::BY_REFERENCE) | prefix.flag("this", Flags::RECEIVER);
        prefix
            .onto(named(Kind::Parameter, syntax.span(), syntax.field("name")).flagged(flags))
            .with_all(Role::Type, self.optional_type(syntax.field("type")))
            .with_all(Role::Value, self.optional(syntax.after("=")))
    }

    /// The parts of a `params` parameter stand directly in the list.
    pub(super) fn parameters(&self, list: Syntax<'_>) -> Vec<Draft> {
        let mut parameters: Vec<_> = list.all("parameter").map(|it| self.parameter(it)).collect();
        if let (Some(keyword), Some(name)) = (list.find("params"), list.field("name")) {
            let declared = self.optional_type(list.field("type")).map(|declared| {
                let element = type_text::element(&declared.text).map(str::to_owned);
                element.map_or(declared.clone(), |element| suffixed(declared.text(element), "..."))
            });
            let span = list.find("attribute_list").unwrap_or(keyword).span().to(name.span());
            let rest = self.prefix(list).onto(named(Kind::Parameter, span, Some(name)));
            parameters.push(rest.flagged(Flags::VARIADIC).with_all(Role::Type, declared));
        }
        parameters
    }

    pub(super) fn type_parameters(&self, declaration: Syntax<'_>) -> Vec<Draft> {
        let is_struct = |name: Syntax<'_>| {
            let clauses = declaration.all("type_parameter_constraints_clause");
            let own = clauses.filter(|it| it.first().is_some_and(|it| it.text() == name.text()));
            own.flat_map(Syntax::named).any(|it| matches!(it.text(), "struct" | "unmanaged"))
        };
        let parameter = |syntax: Syntax<'_>| {
            let is_copied = syntax.field("name").is_some_and(is_struct);
            let variance = syntax.find("in").or(syntax.find("out"));
            self.prefix(syntax)
                .onto(named(Kind::TypeParameter, syntax.span(), syntax.field("name")))
                .flagged(if is_copied { Flags::REIFIED | Flags::COPIED } else { Flags::REIFIED })
                .with_all(Role::Modifier, variance.map(|keyword| leaf(Kind::Modifier, keyword)))
        };
        declaration.inside("type_parameter_list").map(parameter).collect()
    }

    /// The interface that a member implements by name, and the bounds of its type parameters.
    pub(super) fn constraints(&self, declaration: Syntax<'_>) -> Vec<Draft> {
        let interface =
            declaration.inside("explicit_interface_specifier").map(|i| self.type_node(i));
        let bounds = declaration.all("type_parameter_constraints_clause");
        interface.chain(bounds.map(|clause| self.opaque(clause))).collect()
    }

    pub(super) fn prefix(&self, declaration: Syntax<'_>) -> Prefix {
        let mut prefix = Prefix::default();
        for part in declaration.children() {
            match (part.kind(), part.text()) {
                ("attribute_list", _) => {
                    let target = part.find("attribute_target_specifier").map_or("", Syntax::text);
                    prefix
                        .annotations
                        .extend(part.all("attribute").map(|a| self.attribute(a, target)));
                }
                ("modifier", "public" | "protected" | "private" | "internal" | "file") => {
                    prefix.add_visibility(part);
                }
                ("modifier", _) => prefix.modifiers.push(leaf(Kind::Modifier, part)),
                _ => {}
            }
        }
        prefix
    }

    pub(super) fn attribute(&self, syntax: Syntax<'_>, target: &str) -> Draft {
        let name = syntax.field("name").unwrap_or(syntax);
        let name = self.type_within(name, name.span());
        let arguments = syntax.inside("attribute_argument_list").map(|a| self.expression(a));
        let short = name.text.strip_suffix(PROFILE.annotation_suffix);
        let short = short.filter(|short| short.ends_with(char::is_alphanumeric));
        let text = format!("{}{}", target.replace(' ', ""), short.unwrap_or(&name.text));
        node(Kind::Annotation, syntax)
            .named(text, name.span.start)
            .with_all(Role::Argument, arguments)
    }
}

fn default_visibility(within: Flavor) -> &'static str {
    match within {
        Flavor::Interface | Flavor::Enum => "public",
        Flavor::Module => "internal",
        _ => "private",
    }
}

/// Only the convention tells a base class from an interface: `IDisposable`.
fn is_named_as_interface(text: &str) -> bool {
    matches!(type_text::simple(text).as_bytes(), [b'I', b'A'..=b'Z', b'a'..=b'z', ..])
}

fn member_flags(prefix: &Prefix, owner: Owner<'_>, syntax: Syntax<'_>) -> Flags {
    let is_static = prefix.has("static") || prefix.has("const");
    let is_contract = owner.flavor == Flavor::Interface && !is_static;
    let mut parts = syntax.inside("accessor_list").chain([syntax]);
    let has_body = parts.any(|part| part.has("block") || part.has("arrow_expression_clause"));
    let is_open =
        is_contract || ["virtual", "abstract", "override"].iter().any(|word| prefix.has(word));
    let is_imported = || prefix.annotations.iter().any(|it| it.text.ends_with("LibraryImport"));
    let is_unspelt =
        syntax.has("operator") || syntax.has("~") || prefix.has("extern") || is_imported();
    let is_conditional = prefix.annotations.iter().any(|it| it.text.ends_with("Conditional"));
    let is_optional = is_conditional || prefix.has("partial") && !has_body && !is_imported();
    let is_locked = prefix.annotations.iter().any(|it| it.text.ends_with("MethodImpl"))
        && syntax.inside("attribute_list").any(|it| it.text().contains("Synchronized"));
    flag_if(is_static, Flags::STATIC)
        | flag_if(is_locked, Flags::SYNCHRONIZED)
        | flag_if(is_optional && syntax.is("method_declaration"), Flags::OPTIONAL)
        | flag_if(is_unspelt, Flags::UNSPELT)
        | flag_if(syntax.has("explicit_interface_specifier"), Flags::BEHIND_INTERFACE)
        | prefix.flag("override", Flags::OVERRIDES)
        | flag_if(prefix.has("abstract") || is_contract && !has_body, Flags::ABSTRACT)
        | flag_if(is_open && !prefix.has("sealed"), Flags::OVERRIDABLE)
}

/// A `ref readonly` result is copied before it is changed, as a plain one is.
fn reference_flag(member: Syntax<'_>) -> Flags {
    let result = member.field("returns").or(member.field("type"));
    flag_if(result.is_some_and(|it| it.is("ref_type") && !it.has("readonly")), Flags::BY_REFERENCE)
}
