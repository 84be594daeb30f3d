//! Lowers Kotlin's operands, calls and lambdas.

use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use super::returns::{self, RETURN};
use super::{GRAMMAR, Kotlin, margins, untyped_parameters};
use crate::language::Owner;
use crate::literal;
use crate::lower::{Lower, flag_if, implicit, leaf, named, node};
use crate::syntax::Syntax;

/// The standard functions whose lambda takes no parameter, so that its `it` is an outer one.
const WITHOUT_IT: &[&str] = &[
    "run",
    "apply",
    "with",
    "lazy",
    "runCatching",
    "buildString",
    "buildList",
    "buildSet",
    "buildMap",
    "synchronized",
    "withLock",
    "require",
    "requireNotNull",
    "check",
    "checkNotNull",
    "getOrPut",
    "ifEmpty",
    "ifBlank",
    "launch",
    "async",
    "withContext",
    "runBlocking",
    "thread",
    "coroutineScope",
    "sequence",
];

impl Kotlin {
    pub(super) fn primary(&self, syntax: Syntax<'_>) -> Draft {
        match syntax.kind() {
            "simple_identifier" | "type_identifier" => name(syntax),
            // Code has no accessors, so this is a variable that stands alone.
            "getter" | "setter" if matches!(syntax.text(), "get" | "set") => name(syntax),
            "string_literal" => self.string(syntax),
            "boolean_literal" => leaf(Kind::Bool, syntax),
            "null_literal" => node(Kind::Null, syntax),
            "character_literal" => leaf(Kind::Char, syntax),
            "integer_literal" | "long_literal" | "real_literal" | "hex_literal" | "bin_literal"
            | "unsigned_literal" => leaf(Kind::Number, syntax),
            "parenthesized_expression" => self.parenthesized(syntax),
            "this_expression" => named(Kind::This, syntax.span(), syntax.first()),
            "super_expression" => {
                let qualifier =
                    syntax.text().trim_start_matches("super").replace(['<', '>', ' '], "");
                node(Kind::Super, syntax).text(qualifier)
            }
            "lambda_literal" => self.lambda(syntax, true),
            "if_expression" => self.if_expression(syntax, true),
            "when_expression" => self.when(syntax, true),
            "try_expression" => self.try_expression(syntax, true),
            "jump_expression" => self.jump(syntax),
            "object_literal" => self.object(syntax),
            "callable_reference" => {
                let receiver = self.optional(syntax.find("type_identifier"));
                self.reference(receiver, syntax, syntax.span())
            }
            "collection_literal" => node(Kind::List, syntax)
                .text("[")
                .with_all(Role::Operand, syntax.named().map(|item| self.expression(item))),
            "anonymous_function" => self.anonymous_function(syntax),
            _ => self.opaque(syntax),
        }
    }

    /// `operand` with a call, selection, index or postfix operator after it.
    pub(super) fn suffixed(&self, operand: Draft, suffix: Syntax<'_>, span: Span) -> Draft {
        match suffix.kind() {
            "call_suffix" => self.call(operand, suffix, span),
            "navigation_suffix" if suffix.has("::") => self.reference(Some(operand), suffix, span),
            "navigation_suffix" => named(Kind::Select, span, suffix.children().last())
                .flagged(flag_if(suffix.has("?."), Flags::NULL_SAFE))
                .with(Role::Receiver, operand)
                .with_all(Role::TypeArgument, self.type_arguments(suffix)),
            "indexing_suffix" => Draft::new(Kind::Index, span)
                .with(Role::Receiver, operand)
                .with_all(Role::Argument, suffix.named().map(|index| self.expression(index))),
            _ => Draft::new(Kind::Postfix, span).text(suffix.text()).with(Role::Operand, operand),
        }
    }

    fn reference(&self, receiver: Option<Draft>, syntax: Syntax<'_>, span: Span) -> Draft {
        let name = syntax.children().last();
        let is_class = |receiver: &Draft| {
            receiver.kind == Kind::Name && receiver.text.starts_with(char::is_uppercase)
        };
        match receiver {
            Some(class)
                if syntax.has("class") && is_class(&class) && !syntax.has("type_arguments") =>
            {
                Draft::new(Kind::ClassLiteral, span)
                    .with(Role::Type, Draft { kind: Kind::Type, ..class })
            }
            _ => named(Kind::MethodReference, span, name)
                .with_all(Role::Receiver, receiver)
                .with_all(Role::TypeArgument, self.type_arguments(syntax)),
        }
    }

    fn call(&self, callee: Draft, suffix: Syntax<'_>, span: Span) -> Draft {
        let has_lambda =
            callee.children.iter().any(|(_, part)| part.flags.contains(Flags::TRAILING));
        let only_lambda = suffix.named().all(|part| part.is("annotated_lambda"));
        let is_named = matches!(callee.kind, Kind::Name | Kind::Select);
        let takes_lambda = callee.kind == Kind::Call && only_lambda && !has_lambda;
        let mut call =
            match (is_named || takes_lambda) && !callee.flags.contains(Flags::PARENTHESIZED) {
                true => Draft { kind: Kind::Call, span, ..callee },
                false => Draft::new(Kind::Call, span).with(Role::Callee, callee),
            };
        margins::drop_trimmed(&mut call, suffix);
        let takes_it = !WITHOUT_IT.contains(&call.text.as_str());
        let trailing = suffix.find("annotated_lambda").and_then(|annotated| {
            let lambda = self.lambda(annotated.find("lambda_literal")?, takes_it);
            let marks: Vec<_> =
                annotated.named().filter(|mark| !mark.is("lambda_literal")).collect();
            Some(marks.into_iter().rfold(lambda, |lambda, mark| self.marked(mark, lambda)))
        });
        call.with_all(Role::TypeArgument, self.type_arguments(suffix))
            .with_all(Role::Argument, self.arguments(suffix))
            .with_all(Role::Argument, trailing.map(|lambda| lambda.flagged(Flags::TRAILING)))
    }

    fn type_arguments(&self, syntax: Syntax<'_>) -> Vec<Draft> {
        syntax.inside("type_arguments").map(|argument| self.type_node(argument)).collect()
    }

    pub(super) fn arguments(&self, call: Syntax<'_>) -> Vec<Draft> {
        let (mut rest, mut arguments) = (call.inside("value_arguments"), Vec::new());
        while let Some(argument) = rest.next() {
            arguments.push(match self.split_object(argument, &mut rest) {
                Some(object) => {
                    let span = argument.span().to(object.span);
                    Draft { span, ..self.passed(argument, object) }
                }
                None => self.argument(argument),
            });
        }
        arguments
    }

    /// In `f(object : A, B {})` the grammar ends the object at the comma. It is parsed again alone,
    /// and takes its other parts from the `rest` of the arguments.
    fn split_object<'s>(
        &self,
        argument: Syntax<'s>,
        rest: &mut (impl Iterator<Item = Syntax<'s>> + Clone),
    ) -> Option<Draft> {
        let head = argument.last().filter(|it| it.is("object_literal") && !it.has("class_body"))?;
        let mut later = rest.clone();
        let span = head.span().to(later.find(|part| part.text().ends_with('}'))?.span());
        let text = format!("({})", argument.source(span));
        let parse = GRAMMAR.parse(&text, span.start.wrapping_sub(1));
        let parse = parse.filter(|parse| parse.first_error().is_none())?;
        let object = parse.nodes().find(|it| it.is("object_literal") && it.span() == span)?;
        *rest = later;
        Some(self.object(object))
    }

    pub(super) fn argument(&self, syntax: Syntax<'_>) -> Draft {
        self.passed(syntax, self.required(syntax, syntax.last()))
    }

    /// `value` with the star and name that the argument `syntax` gives it.
    fn passed(&self, syntax: Syntax<'_>, mut value: Draft) -> Draft {
        if let Some(star) = syntax.find("*") {
            let span = Span { start: star.start(), ..syntax.span() };
            value = Draft::new(Kind::Unary, span).text("*").with(Role::Operand, value);
        }
        if syntax.has("=") {
            let name = syntax.find("simple_identifier");
            value = named(Kind::NamedArgument, syntax.span(), name).with(Role::Value, value);
        }
        syntax.all("annotation").fold(value, |value, mark| self.marked(mark, value))
    }

    fn lambda(&self, syntax: Syntax<'_>, takes_it: bool) -> Draft {
        let body = self.block(syntax, false);
        let written = syntax.inside("lambda_parameters");
        let mut parameters: Vec<_> =
            written.flat_map(|p| self.variables(Kind::Parameter, p)).collect();
        if takes_it && !syntax.has("->") && mentions_it(&body) {
            parameters.push(implicit(Kind::Parameter, "it", syntax.start()));
        }
        let parameters = parameters.into_iter().map(|it| it.flagged(Flags::READ_ONLY));
        let whole = syntax.all("lambda_parameters").filter_map(|list| self.type_after_colon(list));
        node(Kind::Lambda, syntax)
            .with_all(Role::Parameter, parameters)
            .with_all(Role::Other, whole)
            .with(Role::Body, body)
    }

    /// A lambda whose `return` is its own, which the modifier `fun` marks.
    fn anonymous_function(&self, syntax: Syntax<'_>) -> Draft {
        let list = syntax.find("function_value_parameters");
        let head = syntax.span_before(list);
        node(Kind::Lambda, syntax)
            .with(Role::Modifier, Draft { kind: Kind::Modifier, ..self.type_within(syntax, head) })
            .with_all(Role::Parameter, self.parameters(syntax))
            .with_all(Role::Parameter, list.into_iter().flat_map(untyped_parameters::lower))
            .with_all(Role::Type, self.type_after_colon(syntax))
            .with_all(Role::Body, self.function_body(syntax, false))
    }

    fn jump(&self, syntax: Syntax<'_>) -> Draft {
        let kind = match syntax.operator().trim_end_matches('@') {
            "throw" => Kind::Throw,
            "break" => Kind::Break,
            "continue" => Kind::Continue,
            _ => Kind::Return,
        };
        let value = syntax.named().find(|part| !part.is("label"));
        // The grammar has not seen the label of a disguised return.
        let jump = match returns::label(syntax.text()) {
            Some(name) => node(kind, syntax).named(name, syntax.start() + RETURN.len() as u32 + 1),
            None => named(kind, syntax.span(), syntax.find("label")),
        };
        jump.with_all(Role::Value, self.optional(value))
    }

    fn object(&self, syntax: Syntax<'_>) -> Draft {
        let specifiers = syntax.inside("delegation_specifier");
        let superclass =
            specifiers.clone().find(|specifier| specifier.is("constructor_invocation"));
        let main =
            superclass.or(specifiers.clone().next().filter(|s| !s.is("explicit_delegation")));
        let body = syntax.find("class_body");
        let others =
            specifiers.filter(|specifier| main.is_none_or(|main| main.id() != specifier.id()));
        let class = node(Kind::Class, body.unwrap_or(syntax)).flagged(Flags::YIELDS_TO_LOCALS);
        let class = self.supertypes(class, others, false);
        node(Kind::New, syntax)
            .with_all(Role::Type, self.optional_type(superclass.and_then(Syntax::first).or(main)))
            .with_all(Role::Argument, superclass.into_iter().flat_map(|call| self.arguments(call)))
            .with(Role::Class, class.with_all(Role::Member, self.members(body, Owner::ANONYMOUS)))
    }

    fn string(&self, syntax: Syntax<'_>) -> Draft {
        let text = syntax.text();
        let dollars = text.len() - text.trim_start_matches('$').len();
        let quotes = if text[dollars..].starts_with("\"\"\"") { 3 } else { 1 };
        let fixed = |span: Span| {
            let text = syntax.source(span);
            let value = if quotes == 3 { literal::escape(text) } else { text.to_owned() };
            Draft::new(Kind::String, span).text(literal::quote(&value))
        };
        let mut done = syntax.start().wrapping_add(dollars as u32 + quotes);
        let mut parts = Vec::new();
        for part in syntax.children().filter(|part| !part.is("string_content")) {
            match part.kind() {
                "interpolation_expression_start" | "interpolation_identifier_start" => {
                    let before = Span { start: done, end: part.start() };
                    parts.extend((!before.is_empty()).then(|| fixed(before)));
                }
                "interpolated_identifier" if part.text() == "this" => {
                    parts.push(node(Kind::This, part))
                }
                "interpolated_identifier" => parts.push(named(Kind::Name, part.span(), Some(part))),
                "interpolated_expression" => parts.push(self.required(part, part.first())),
                _ => {}
            }
            done = part.span().end;
        }
        let rest = Span { start: done, end: syntax.span().end.wrapping_sub(quotes) };
        if parts.is_empty() {
            return Draft { span: syntax.span(), ..fixed(rest) };
        }
        parts.extend((!rest.is_empty()).then(|| fixed(rest)));
        node(Kind::Template, syntax).with_all(Role::Operand, parts)
    }
}

/// Whether code uses an `it` that no lambda inside it declares.
fn mentions_it(draft: &Draft) -> bool {
    let declares = |(role, child): &(Role, Draft)| *role == Role::Parameter && child.text == "it";
    let is_it = matches!(draft.kind, Kind::Name | Kind::Call) && draft.text == "it";
    is_it
        || !draft.children.iter().any(declares)
            && draft.children.iter().any(|(_, c)| mentions_it(c))
}

/// A name, or what the grammar was shown one for.
fn name(syntax: Syntax<'_>) -> Draft {
    let at = |offset: usize| syntax.start().wrapping_add(offset as u32);
    if let Some(member) = syntax.text().strip_prefix("::") {
        node(Kind::MethodReference, syntax).named(member, at("::".len()))
    } else if let Some(name) = syntax.text().strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
        let span = Span { start: at(1), end: at(1 + name.len()) };
        Draft::new(Kind::Name, span).named(name, span.start).flagged(Flags::PARENTHESIZED)
    } else {
        named(Kind::Name, syntax.span(), Some(syntax))
    }
}
