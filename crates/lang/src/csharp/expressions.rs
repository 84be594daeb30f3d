//! Lowers C#'s expressions and patterns.

use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use super::{CSharp, pointers};
use crate::literal;
use crate::lower::{Lower, expression_body, implicit, leaf, named, negated, node};
use crate::masked_names::{dotted_name, unmasked};
use crate::syntax::Syntax;

impl CSharp<'_> {
    pub(super) fn lower_expression(&self, syntax: Syntax<'_>) -> Draft {
        match syntax.kind() {
            "identifier" if let Some(step) = pointers::unmasked(syntax) => step,
            "identifier" | "predefined_type" => named(Kind::Name, syntax.span(), Some(syntax)),
            "argument" | "attribute_argument" => self.argument(syntax),
            "member_access_expression" => {
                self.select(syntax, pointers::followed(syntax, self.part(syntax, "expression")))
            }
            "invocation_expression" => self.call(syntax),
            "generic_name" | "qualified_name" | "alias_qualified_name" => self.type_node(syntax),
            "binary_expression" => self.binary(Kind::Binary, syntax),
            "range_expression" => self.range(syntax),
            "assignment_expression" => self.binary(Kind::Assign, syntax),
            "postfix_unary_expression" => pointers::regrouped(syntax, self.unary(syntax)),
            "prefix_unary_expression"
            | "await_expression"
            | "ref_expression"
            | "spread_element" => self.unary(syntax),
            "this" => node(Kind::This, syntax),
            "base" => node(Kind::Super, syntax),
            "parenthesized_expression" if !may_cut_chain(syntax) => self.parenthesized(syntax),
            "conditional_expression" => self.conditional(syntax),
            "conditional_access_expression" => {
                self.tested.set(Some(self.part(syntax, "condition")));
                self.required(syntax, syntax.last())
            }
            "member_binding_expression" | "element_binding_expression" => self.binding(syntax),
            "element_access_expression" => {
                let receiver = self.part(syntax, "expression");
                Draft::new(Kind::Index, receiver.span.to(syntax.span()))
                    .with(Role::Receiver, receiver)
                    .with_all(Role::Argument, self.arguments(syntax))
            }
            "lambda_expression" | "anonymous_method_expression" => self.lambda(syntax),
            "switch_expression" => self.switch_expression(syntax),
            "throw_expression" => {
                node(Kind::Throw, syntax).with_all(Role::Value, self.optional(syntax.first()))
            }
            "collection_element" | "expression_element" | "constant_pattern" => {
                self.required(syntax, syntax.first())
            }
            "interpolated_string_expression" => self.template(syntax),
            kind if kind.ends_with("_literal") => {
                unmasked(syntax).unwrap_or_else(|| literal_of(syntax))
            }
            _ => self
                .creation(syntax)
                .or_else(|| self.typed(syntax))
                .or_else(|| self.compared(syntax))
                .unwrap_or_else(|| self.opaque(syntax)),
        }
    }

    /// The expressions that make an object, array or tuple.
    fn creation(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let items = syntax.find("initializer_expression");
        Some(match syntax.kind() {
            "object_creation_expression" | "implicit_object_creation_expression" => {
                node(Kind::New, syntax)
                    .with_all(Role::Type, self.optional_type(syntax.field("type")))
                    .with_all(Role::Argument, self.arguments(syntax))
                    .with_all(Role::Value, items.map(|items| self.object_initializer(items)))
            }
            "array_creation_expression" => {
                let whole = syntax.field("type")?;
                let sizes = whole.pick(|rank| rank.is("array_rank_specifier").then_some(rank));
                let sizes: Vec<_> = sizes.into_iter().flat_map(|(_, rank)| rank.named()).collect();
                let mut declared = self.type_node(whole);
                for size in &sizes {
                    let written = self.type_within(*size, size.span()).text;
                    let at = declared.text.find('[').unwrap_or(0);
                    let (element, ranks) = declared.text.split_at(at);
                    declared.text = format!("{element}{}", ranks.replacen(&*written, "", 1)).into();
                }
                node(Kind::NewArray, syntax)
                    .with(Role::Type, declared)
                    .with_all(Role::Argument, sizes.into_iter().map(|size| self.expression(size)))
                    .with_all(Role::Value, self.optional(items))
            }
            "implicit_array_creation_expression" => {
                node(Kind::NewArray, syntax).with_all(Role::Value, self.optional(items))
            }
            "initializer_expression" | "collection_expression" | "tuple_expression" => {
                node(Kind::List, syntax)
                    .text(syntax.operator())
                    .with_all(Role::Operand, syntax.named().map(|item| self.expression(item)))
            }
            "anonymous_object_creation_expression" => {
                let parts: Vec<_> = syntax.children().collect();
                let member = |parts: &[Syntax<'_>]| {
                    let mut named_parts = parts.iter().copied().filter(|part| part.is_named());
                    let (first, value) = (named_parts.next()?, named_parts.next());
                    // Without a name of its own, a member takes that of its value.
                    let name = first.field("name").filter(|_| value.is_none()).unwrap_or(first);
                    let value = value.unwrap_or(first);
                    let member =
                        named(Kind::NamedArgument, first.span().to(value.span()), Some(name));
                    Some(member.with(Role::Value, self.expression(value)))
                };
                let members = parts.split(|part| part.is(",")).filter_map(member);
                let list = node(Kind::List, syntax).text("{").with_all(Role::Operand, members);
                node(Kind::New, syntax).text("anonymous").with(Role::Value, list)
            }
            "with_initializer" => named(Kind::NamedArgument, syntax.span(), syntax.first())
                .with(Role::Value, self.required(syntax, syntax.last())),
            _ => return None,
        })
    }

    /// The `A` of `{ A = 1 }` is a member of the new object, not a name in scope.
    fn object_initializer(&self, syntax: Syntax<'_>) -> Draft {
        let item = |item: Syntax<'_>| match (item.field("left"), item.field("right")) {
            (Some(name), Some(value)) if name.is("identifier") && item.has("=") => {
                let value = match value.kind() {
                    "initializer_expression" => self.object_initializer(value),
                    _ => self.expression(value),
                };
                named(Kind::NamedArgument, item.span(), Some(name)).with(Role::Value, value)
            }
            _ => self.expression(item),
        };
        node(Kind::List, syntax).text("{").with_all(Role::Operand, syntax.named().map(item))
    }

    /// The expressions and patterns that name a type.
    fn typed(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let declared = || self.optional_type(syntax.field("type"));
        Some(match syntax.kind() {
            "cast_expression" => node(Kind::Cast, syntax)
                .with_all(Role::Type, declared())
                .with(Role::Operand, self.part(syntax, "value")),
            "as_expression" => node(Kind::Cast, syntax)
                .text("as?")
                .with_all(Role::Type, self.optional_type(syntax.field("right")))
                .with(Role::Operand, self.part(syntax, "left")),
            "is_expression" => node(Kind::TypeTest, syntax)
                .with(Role::Operand, self.part(syntax, "left"))
                .with(Role::Label, self.tested_for(syntax.field("right")?)),
            "is_pattern_expression" => {
                let pattern = syntax.field("pattern")?;
                // The grammar lets `not` reach over `or` and `and`.
                let is_whole = |it: &Syntax<'_>| !matches!(it.kind(), "or_pattern" | "and_pattern");
                let denied =
                    pattern.first().filter(|_| pattern.is("negated_pattern")).filter(is_whole);
                let test = node(Kind::TypeTest, syntax)
                    .with(Role::Operand, self.part(syntax, "expression"))
                    .with(Role::Label, self.tested_for(denied.unwrap_or(pattern)));
                if denied.is_some() { negated(syntax.span(), test) } else { test }
            }
            "typeof_expression" => {
                node(Kind::ClassLiteral, syntax).with_all(Role::Type, declared())
            }
            "type_pattern" => declared()?,
            "declaration_pattern" if syntax.has("discard") => {
                declared().filter(|it| it.text != "var")?
            }
            // Inside a tuple, the grammar takes the pattern `not A` for a variable of type `not`.
            "declaration_expression" if syntax.field("type")?.text() == "not" => {
                let denied = named(Kind::Name, syntax.field("name")?.span(), syntax.field("name"));
                node(Kind::Unary, syntax)
                    .text("not")
                    .with(Role::Operand, denied.flagged(Flags::CONSTANT))
            }
            "declaration_expression" | "declaration_pattern" => {
                named(Kind::Local, syntax.span(), Some(syntax.field("name")?))
                    .with_all(Role::Type, declared())
            }
            _ => return None,
        })
    }

    /// What follows `is` or `is not`. A name can be a type or a constant, and the grammar guesses
    /// differently after each. Here one word is a type, and a dotted name is left to be resolved.
    fn tested_for(&self, syntax: Syntax<'_>) -> Draft {
        match dotted_name(syntax) {
            Some(name) if name.kind == Kind::Select => name,
            Some(_) if syntax.has("identifier") => self.type_node(syntax),
            _ if syntax.field_name() == "right" => self.type_node(syntax),
            _ => self.expression(syntax),
        }
    }

    /// An end that is left out is `0` or `^0`.
    fn range(&self, syntax: Syntax<'_>) -> Draft {
        let Some(dots) = syntax.find("..") else { return self.opaque(syntax) };
        let zero = |at: u32| implicit(Kind::Number, "0", at);
        let from_end = |at: u32| implicit(Kind::Unary, "^", at).with(Role::Operand, zero(at));
        let start = self.optional(syntax.first().filter(|it| it.id() < dots.id()));
        let end = self.optional(syntax.after(".."));
        node(Kind::Binary, syntax)
            .text("..")
            .with(Role::Left, start.unwrap_or_else(|| zero(dots.start())))
            .with(Role::Right, end.unwrap_or_else(|| from_end(dots.span().end)))
    }

    fn select(&self, syntax: Syntax<'_>, receiver: Draft) -> Draft {
        let name = syntax.field("name");
        let span = receiver.span.to(syntax.span());
        named(Kind::Select, span, name.and_then(Syntax::first).or(name))
            .with(Role::Receiver, receiver)
            .with_all(Role::TypeArgument, self.type_arguments(name))
    }

    fn binding(&self, syntax: Syntax<'_>) -> Draft {
        let indices = || syntax.named().map(|index| self.expression(index));
        match self.tested.take() {
            Some(receiver) if syntax.is("member_binding_expression") => {
                self.select(syntax, receiver).flagged(Flags::NULL_SAFE)
            }
            Some(receiver) => Draft::new(Kind::Index, receiver.span.to(syntax.span()))
                .flagged(Flags::NULL_SAFE)
                .with(Role::Receiver, receiver)
                .with_all(Role::Argument, indices()),
            None => self.opaque(syntax),
        }
    }

    fn call(&self, syntax: Syntax<'_>) -> Draft {
        let call = match syntax.field("function") {
            Some(name) if name.is("generic_name") => named(Kind::Call, syntax.span(), name.first())
                .with_all(Role::TypeArgument, self.type_arguments(Some(name))),
            function => {
                let callee = self.required(syntax, function);
                let span = callee.span.to(syntax.span());
                match callee.kind {
                    Kind::Name | Kind::Select => Draft {
                        kind: Kind::Call,
                        span,
                        flags: callee.flags - Flags::PARENTHESIZED,
                        ..callee
                    },
                    _ => Draft::new(Kind::Call, span).with(Role::Callee, callee),
                }
            }
        };
        call.with_all(Role::Argument, self.arguments(syntax))
    }

    fn type_arguments(&self, name: Option<Syntax<'_>>) -> Vec<Draft> {
        let arguments = name.into_iter().flat_map(|name| name.inside("type_argument_list"));
        arguments.map(|argument| self.type_node(argument)).collect()
    }

    pub(super) fn arguments(&self, call: Syntax<'_>) -> Vec<Draft> {
        let arguments = call.inside("argument_list").chain(call.inside("bracketed_argument_list"));
        arguments.map(|argument| self.expression(argument)).collect()
    }

    fn argument(&self, syntax: Syntax<'_>) -> Draft {
        let mut value = self.required(syntax, syntax.last());
        if let Some(keyword) =
            syntax.children().find(|part| matches!(part.kind(), "ref" | "out" | "in"))
        {
            let span = Span { start: keyword.start(), ..syntax.span() };
            value = Draft::new(Kind::Unary, span).text(keyword.text()).with(Role::Operand, value);
        }
        match syntax.field("name") {
            None => value,
            name => named(Kind::NamedArgument, syntax.span(), name).with(Role::Value, value),
        }
    }

    fn lambda(&self, syntax: Syntax<'_>) -> Draft {
        let mut parameters: Vec<_> =
            syntax.all("parameter_list").flat_map(|p| self.parameters(p)).collect();
        parameters.extend(
            syntax.all("implicit_parameter").map(|p| named(Kind::Parameter, p.span(), Some(p))),
        );
        let body = match syntax.field("body") {
            Some(value) if !value.is("block") => {
                expression_body(Kind::Evaluate, value.span(), self.expression(value))
            }
            _ => self.body(syntax, syntax.find("block")),
        };
        // The result is converted to a type that is written, so to add or drop one is an edit.
        let is_typed = syntax.field("type").map(|it| node(Kind::Modifier, it).text("typed"));
        self.prefix(syntax)
            .onto(node(Kind::Lambda, syntax))
            .with_all(Role::Modifier, is_typed)
            .with_all(Role::Parameter, parameters)
            .with_all(Role::Type, self.optional_type(syntax.field("type")))
            .with(Role::Body, body)
    }

    fn template(&self, syntax: Syntax<'_>) -> Draft {
        let opening = syntax.children().nth(1).unwrap_or(syntax);
        let is_verbatim =
            syntax.find("interpolation_start").is_some_and(|s| s.text().contains('@'));
        let is_raw = opening.text().len() > 1;
        let fixed = |span: Span| {
            let text = syntax.source(span);
            let undoubled = || text.replace("{{", "{").replace("}}", "}");
            let value = match () {
                () if is_verbatim => literal::escape(&undoubled().replace("\"\"", "\"")),
                () if is_raw => literal::escape(text),
                () => undoubled(),
            };
            (!span.is_empty()).then(|| Draft::new(Kind::String, span).text(literal::quote(&value)))
        };
        let (mut parts, mut done) = (Vec::new(), opening.span().end);
        for hole in syntax.all("interpolation") {
            parts.extend(fixed(Span { start: done, end: hole.start() }));
            let inner: Vec<_> =
                hole.named().filter(|part| !part.is("interpolation_brace")).collect();
            let value = self.required(hole, inner.first().copied());
            parts.push(match inner.get(1).zip(inner.last()) {
                Some((first, last)) => {
                    let span = first.span().to(last.span());
                    let format = literal::quote(&literal::escape(syntax.source(span)));
                    let format = Draft::new(Kind::String, span).text(format);
                    // A format is a call, under a name that no method can have.
                    node(Kind::Call, hole).text("{:}").with_all(Role::Argument, [value, format])
                }
                None => value,
            });
            done = hole.span().end;
        }
        let closing = syntax.children().last().unwrap_or(syntax);
        parts.extend(fixed(Span { start: done, end: closing.start() }));
        node(Kind::Template, syntax).with_all(Role::Operand, parts)
    }
}

/// Whether parentheses may keep a `?.` in them from skipping what follows.
fn may_cut_chain(parentheses: Syntax<'_>) -> bool {
    let ends_chain = |next: &str| {
        next.starts_with("!=")
            || !next.is_empty() && !next.starts_with(['.', '(', '[', '!', ')', '/', '#'])
    };
    parentheses.has("conditional_access_expression")
        && !ends_chain(parentheses.following().trim_start())
}

fn literal_of(syntax: Syntax<'_>) -> Draft {
    let text = syntax.text();
    let (quoted, encoding) = text.split_at(text.rfind('"').map_or(text.len(), |at| at + 1));
    let string = |value: String| node(Kind::String, syntax).text(value + encoding);
    match syntax.kind() {
        "null_literal" => node(Kind::Null, syntax),
        "boolean_literal" => leaf(Kind::Bool, syntax),
        "character_literal" => leaf(Kind::Char, syntax),
        "string_literal" => leaf(Kind::String, syntax),
        "verbatim_string_literal" => {
            let content = quoted.get(2..quoted.len().saturating_sub(1)).unwrap_or_default();
            string(literal::quote(&literal::escape(&content.replace("\"\"", "\""))))
        }
        "raw_string_literal" => string(literal::raw_string(quoted.trim_matches('"'))),
        _ => leaf(Kind::Number, syntax),
    }
}
