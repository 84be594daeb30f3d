//! Lowers Java's statements.

use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use super::Java;
use crate::lower::{Lower, around, expression_body, flag_if, implicit_block, leaf, named, node};
use crate::syntax::Syntax;

impl Java {
    pub(super) fn lower_statement(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let value = || self.optional(syntax.first());
        let body = || self.body(syntax, syntax.field("body"));
        Some(match syntax.kind() {
            ";" => return None,
            "block" | "constructor_body" => {
                let statements = syntax.named().filter_map(|inner| self.statement(inner));
                node(Kind::Block, syntax).with_all(Role::Statement, statements)
            }
            "expression_statement" => node(Kind::Evaluate, syntax).with_all(Role::Value, value()),
            "local_variable_declaration" => self.declare(syntax),
            "return_statement" => node(Kind::Return, syntax).with_all(Role::Value, value()),
            "if_statement" => self.if_statement(syntax, self.condition(syntax)),
            "throw_statement" => node(Kind::Throw, syntax).with_all(Role::Value, value()),
            "yield_statement" => node(Kind::Yield, syntax).with_all(Role::Value, value()),
            "break_statement" => named(Kind::Break, syntax.span(), syntax.first()),
            "continue_statement" => named(Kind::Continue, syntax.span(), syntax.first()),
            "while_statement" => node(Kind::While, syntax)
                .with(Role::Condition, self.condition(syntax))
                .with(Role::Body, body()),
            "do_statement" => node(Kind::DoWhile, syntax)
                .with(Role::Body, body())
                .with(Role::Condition, self.condition(syntax)),
            "for_statement" => self.for_loop(syntax).with(Role::Body, body()),
            "enhanced_for_statement" => self.for_each(syntax).with(Role::Body, body()),
            "switch_expression" => self.switch(syntax, Kind::Evaluate),
            "try_statement" | "try_with_resources_statement" => self.try_statement(syntax),
            "synchronized_statement" => node(Kind::Lock, syntax)
                .with(Role::Value, self.condition(syntax))
                .with(Role::Body, body()),
            "labeled_statement" => {
                let inner = syntax.after(":").and_then(|inner| self.statement(inner));
                let inner = inner.unwrap_or_else(|| self.body(syntax, None));
                named(Kind::Labeled, syntax.span(), syntax.first()).with(Role::Body, inner)
            }
            "assert_statement" => node(Kind::Assert, syntax)
                .with_all(Role::Condition, value())
                .with_all(Role::Value, self.optional(syntax.after(":"))),
            "explicit_constructor_invocation" => {
                around(Kind::Evaluate, syntax.span(), self.constructor_call(syntax))
            }
            _ => self.local_class(syntax).unwrap_or_else(|| self.opaque(syntax)),
        })
    }

    /// The expression in a statement's own parentheses.
    fn condition(&self, syntax: Syntax<'_>) -> Draft {
        self.required(syntax, syntax.inside("parenthesized_expression").next())
    }

    fn declare(&self, syntax: Syntax<'_>) -> Draft {
        let local = |declarator: Syntax<'_>| {
            self.variable(Kind::Local, declarator.span(), self.prefix(syntax), syntax, declarator)
        };
        node(Kind::Declare, syntax).with_all(Role::Variable, syntax.fields("declarator").map(local))
    }

    fn local(&self, syntax: Syntax<'_>, span: Span) -> Draft {
        self.variable(Kind::Local, span, self.prefix(syntax), syntax, syntax)
    }

    fn for_loop(&self, syntax: Syntax<'_>) -> Draft {
        let init = |init: Syntax<'_>| match init.kind() {
            "local_variable_declaration" => self.declare(init),
            _ => self.expression(init),
        };
        node(Kind::For, syntax)
            .with_all(Role::Init, syntax.fields("init").map(init))
            .with_all(Role::Condition, self.optional(syntax.field("condition")))
            .with_all(Role::Update, syntax.fields("update").map(|update| self.expression(update)))
    }

    fn for_each(&self, syntax: Syntax<'_>) -> Draft {
        let start = syntax.first().unwrap_or(syntax).start();
        let span = Span { start, ..syntax.span_before(syntax.find(":")) };
        node(Kind::ForEach, syntax)
            .with(Role::Value, self.part(syntax, "value"))
            .with(Role::Variable, self.local(syntax, span))
    }

    fn try_statement(&self, syntax: Syntax<'_>) -> Draft {
        let resource = |resource: Syntax<'_>| match resource.field("type") {
            Some(_) => self.local(resource, resource.span()),
            None => self.required(resource, resource.first()),
        };
        let catch = |clause: Syntax<'_>| {
            let variable = clause.find("catch_formal_parameter");
            node(Kind::Catch, clause)
                .with_all(Role::Variable, variable.map(|v| self.local(v, v.span())))
                .with(Role::Body, self.body(clause, clause.field("body")))
        };
        let finally = syntax.inside("finally_clause").map(|block| self.body(syntax, Some(block)));
        node(Kind::Try, syntax)
            .with_all(Role::Resource, syntax.inside("resource_specification").map(resource))
            .with(Role::Body, self.body(syntax, syntax.field("body")))
            .with_all(Role::Catch, syntax.all("catch_clause").map(catch))
            .with_all(Role::Finally, finally)
    }

    /// `result` is what becomes of the expression after an arrow: `Yield` or `Evaluate`.
    pub(super) fn switch(&self, syntax: Syntax<'_>, result: Kind) -> Draft {
        let mut switch = node(Kind::Switch, syntax).with(Role::Value, self.condition(syntax));
        for group in syntax.inside("switch_block") {
            let mut labels = group.all("switch_label").peekable();
            while let Some(label) = labels.next() {
                let body = match group.after("->") {
                    Some(value) if value.is("expression_statement") => {
                        expression_body(result, value.span(), self.required(value, value.first()))
                    }
                    Some(statement) => self.body(group, Some(statement)),
                    None => self.case_statements(group, label, labels.peek().is_none()),
                };
                let mut case = self.case(label, label.span().to(body.span)).with(Role::Body, body);
                case.flags.set(Flags::FALLS_THROUGH, !group.is("switch_rule"));
                switch = switch.with(Role::Case, case);
            }
        }
        switch
    }

    fn case_statements(&self, group: Syntax<'_>, label: Syntax<'_>, is_last: bool) -> Draft {
        let statements = group.named().filter(|inner| is_last && !inner.is("switch_label"));
        let statements: Vec<_> = statements.filter_map(|inner| self.statement(inner)).collect();
        let colon = group.all(":").find(|colon| colon.id() > label.id()).unwrap_or(label);
        let span = statements.iter().map(|statement| statement.span).reduce(Span::to);
        implicit_block(span.unwrap_or(Span::at(colon.span().end)), statements)
    }

    fn case(&self, label: Syntax<'_>, span: Span) -> Draft {
        let value = |value: Syntax<'_>| match value.text() {
            "default" => leaf(Kind::Token, value),
            _ => self.expression(value).flagged(flag_if(value.is("identifier"), Flags::CONSTANT)),
        };
        Draft::new(Kind::Case, span)
            .with_all(Role::Label, label.named().filter(|part| !part.is("guard")).map(value))
            .with_all(Role::Condition, self.optional(label.inside("guard").next()))
    }
}
