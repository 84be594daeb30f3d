//! Lowers Java's expressions.

use unfactor_ir::{Draft, Kind, Role, Span};

use super::Java;
use crate::literal;
use crate::lower::{Lower, expression_body, leaf, named, node, suffixed};
use crate::masked_names::unmasked;
use crate::syntax::Syntax;

impl Java {
    pub(super) fn lower_expression(&self, syntax: Syntax<'_>) -> Draft {
        match syntax.kind() {
            "identifier" | "type_identifier" => leaf(Kind::Name, syntax),
            "method_invocation" => named(Kind::Call, syntax.span(), syntax.field("name"))
                .with_all(Role::Receiver, self.receiver(syntax))
                .with_all(Role::TypeArgument, self.type_arguments(syntax))
                .with_all(Role::Argument, self.arguments(syntax)),
            "field_access" => self.field_access(syntax),
            "string_literal" => self.string(syntax),
            "binary_expression" => self.binary(Kind::Binary, syntax),
            "assignment_expression" => self.binary(Kind::Assign, syntax),
            "unary_expression" | "update_expression" => self.unary(syntax),
            "this" => node(Kind::This, syntax),
            "super" => node(Kind::Super, syntax),
            "null_literal" => node(Kind::Null, syntax),
            "true" | "false" => leaf(Kind::Bool, syntax),
            "character_literal" => leaf(Kind::Char, syntax),
            "parenthesized_expression" => self.parenthesized(syntax),
            "ternary_expression" => self.conditional(syntax),
            "object_creation_expression" => self.creation(syntax),
            "array_creation_expression" => self.array_creation(syntax),
            "array_initializer" | "element_value_array_initializer" => node(Kind::List, syntax)
                .text("{")
                .with_all(Role::Operand, syntax.named().map(|item| self.expression(item))),
            "array_access" => node(Kind::Index, syntax)
                .with(Role::Receiver, self.part(syntax, "array"))
                .with(Role::Argument, self.part(syntax, "index")),
            "cast_expression" => {
                let types = syntax.fields("type").map(Syntax::span).reduce(Span::to);
                node(Kind::Cast, syntax)
                    .with_all(Role::Type, types.map(|span| self.type_within(syntax, span)))
                    .with(Role::Operand, self.part(syntax, "value"))
            }
            "instanceof_expression" => self.type_test(syntax),
            "lambda_expression" => self.lambda(syntax),
            "method_reference" => {
                named(Kind::MethodReference, syntax.span(), syntax.children().last())
                    .with(Role::Receiver, self.required(syntax, syntax.first()))
                    .with_all(Role::TypeArgument, self.type_arguments(syntax))
            }
            "class_literal" => node(Kind::ClassLiteral, syntax)
                .with_all(Role::Type, self.optional_type(syntax.first())),
            "switch_expression" => self.switch(syntax, Kind::Yield),
            "pattern" => self.required(syntax, syntax.first()),
            "record_pattern" => self.record_pattern(syntax),
            "type_pattern" => self.pattern_variable(syntax),
            "annotation" | "marker_annotation" => self.annotation(syntax),
            "element_value_pair" => named(Kind::NamedArgument, syntax.span(), syntax.field("key"))
                .with(Role::Value, self.part(syntax, "value")),
            "scoped_type_identifier" | "generic_type" | "array_type" => self.type_node(syntax),
            kind if kind.ends_with("_literal") => {
                unmasked(syntax).unwrap_or_else(|| leaf(Kind::Number, syntax))
            }
            _ => self.opaque(syntax),
        }
    }

    pub(super) fn arguments(&self, call: Syntax<'_>) -> Vec<Draft> {
        call.fields("arguments").flat_map(Syntax::named).map(|a| self.expression(a)).collect()
    }

    fn type_arguments(&self, call: Syntax<'_>) -> Vec<Draft> {
        call.inside("type_arguments").map(|argument| self.type_node(argument)).collect()
    }

    fn receiver(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let object = syntax.field("object")?;
        Some(match syntax.all("super").find(|keyword| keyword.field_name().is_empty()) {
            Some(keyword) => Draft::new(Kind::Super, object.span().to(keyword.span()))
                .text(self.type_node(object).text),
            None => self.expression(object),
        })
    }

    fn field_access(&self, syntax: Syntax<'_>) -> Draft {
        match (syntax.field("object"), syntax.field("field")) {
            (Some(class), Some(field)) if field.is("this") => {
                node(Kind::This, syntax).text(self.type_node(class).text)
            }
            (_, field) => named(Kind::Select, syntax.span(), field)
                .with_all(Role::Receiver, self.receiver(syntax)),
        }
    }

    pub(super) fn constructor_call(&self, syntax: Syntax<'_>) -> Draft {
        named(Kind::Call, syntax.span_before(syntax.find(";")), syntax.field("constructor"))
            .with_all(Role::Receiver, self.optional(syntax.field("object")))
            .with_all(Role::TypeArgument, self.type_arguments(syntax))
            .with_all(Role::Argument, self.arguments(syntax))
    }

    /// The type after `new`, with the annotations before it.
    fn created_type(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let annotations = syntax.named().filter_map(|part| self.type_annotation(part));
        Some(self.type_node(syntax.field("type")?).with_all(Role::Annotation, annotations))
    }

    fn creation(&self, syntax: Syntax<'_>) -> Draft {
        let outer = syntax.children().next().filter(|first| first.is_named());
        node(Kind::New, syntax)
            .with_all(Role::Receiver, self.optional(outer))
            .with_all(Role::Type, self.created_type(syntax))
            .with_all(Role::TypeArgument, self.type_arguments(syntax))
            .with_all(Role::Argument, self.arguments(syntax))
            .with_all(Role::Class, syntax.find("class_body").map(|body| self.anonymous_class(body)))
    }

    fn array_creation(&self, syntax: Syntax<'_>) -> Draft {
        let rank = syntax.fields("dimensions").flat_map(|brackets| brackets.all("[")).count();
        let whole = self.created_type(syntax).map(|element| suffixed(element, &"[]".repeat(rank)));
        node(Kind::NewArray, syntax)
            .with_all(Role::Type, whole)
            .with_all(Role::Argument, syntax.inside("dimensions_expr").map(|s| self.expression(s)))
            .with_all(Role::Value, self.optional(syntax.field("value")))
    }

    fn type_test(&self, syntax: Syntax<'_>) -> Draft {
        let label = match (syntax.field("right"), syntax.field("name")) {
            (Some(tested), Some(name)) => self
                .prefix(syntax)
                .onto(named(Kind::Local, tested.span().to(name.span()), Some(name)))
                .with(Role::Type, self.type_node(tested)),
            (Some(tested), None) => {
                self.type_node(tested).with_all(Role::Annotation, self.prefix(syntax).annotations)
            }
            _ => self.part(syntax, "pattern"),
        };
        node(Kind::TypeTest, syntax)
            .with(Role::Operand, self.part(syntax, "left"))
            .with(Role::Label, label)
    }

    /// The grammar takes the record's simple name for a plain identifier.
    pub(super) fn record_pattern(&self, syntax: Syntax<'_>) -> Draft {
        let mut pattern = self.opaque(syntax);
        let name = syntax.first().filter(|name| name.is("identifier"));
        if let Some((name, (_, token))) = name.zip(pattern.children.first_mut()) {
            *token = self.type_node(name);
        }
        pattern
    }

    pub(super) fn pattern_variable(&self, syntax: Syntax<'_>) -> Draft {
        let declared = syntax.named().find(|part| !part.is("modifiers"));
        self.prefix(syntax)
            .onto(named(Kind::Local, syntax.span(), syntax.last()))
            .with_all(Role::Type, self.optional_type(declared))
    }

    fn lambda(&self, syntax: Syntax<'_>) -> Draft {
        let parameters = syntax.field("parameters").map(|list| match list.kind() {
            "formal_parameters" => self.parameters(list),
            "inferred_parameters" => list.named().map(|name| leaf(Kind::Parameter, name)).collect(),
            _ => vec![leaf(Kind::Parameter, list)],
        });
        let body = match syntax.field("body") {
            Some(value) if !value.is("block") => {
                expression_body(Kind::Evaluate, value.span(), self.expression(value))
            }
            block => self.body(syntax, block),
        };
        node(Kind::Lambda, syntax)
            .with_all(Role::Parameter, parameters.unwrap_or_default())
            .with(Role::Body, body)
    }

    fn string(&self, syntax: Syntax<'_>) -> Draft {
        match syntax.text().strip_prefix("\"\"\"").and_then(|text| text.strip_suffix("\"\"\"")) {
            Some(content) => node(Kind::String, syntax).text(literal::text_block(content)),
            None => leaf(Kind::String, syntax),
        }
    }
}
