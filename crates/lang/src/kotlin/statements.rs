//! Lowers Kotlin's statements, and the expressions that hold them.

use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use super::Kotlin;
use super::declarations::variable_flags;
use crate::lower::{Lower, around, implicit, implicit_block, named, negated, node};
use crate::syntax::Syntax;

impl Kotlin {
    /// The braces among the children of `parent`. If it `yields`, its last statement is its value.
    pub(super) fn block(&self, parent: Syntax<'_>, yields: bool) -> Draft {
        let edge = |token| parent.find(token).unwrap_or(parent).span();
        let statements = self.statements(parent.inside("statements"), yields);
        Draft::new(Kind::Block, edge("{").to(edge("}"))).with_all(Role::Statement, statements)
    }

    /// The grammar puts a statement's labels and annotations beside it.
    pub(super) fn statements<'s>(
        &self,
        parts: impl Iterator<Item = Syntax<'s>>,
        yields: bool,
    ) -> Vec<Draft> {
        let (mut statements, mut marks) = (Vec::new(), Vec::new());
        let mut parts = parts.peekable();
        while let Some(part) = parts.next() {
            if matches!(part.kind(), "label" | "annotation") {
                marks.push(part);
                continue;
            }
            let is_value = yields && parts.peek().is_none() && !is_statement_only(part);
            let mut statement = match is_value {
                true => wrapped(Kind::Yield, part, self.expression(part)),
                false => self.lower_statement(part),
            };
            while let Some(mark) = marks.pop() {
                statement = self.marked(mark, statement);
            }
            statements.push(statement);
        }
        statements
    }

    /// A statement or expression with a label or annotation before it.
    pub(super) fn marked(&self, mark: Syntax<'_>, inner: Draft) -> Draft {
        let (span, label) = (mark.span().to(inner.span), mark.text().trim_end_matches('@'));
        match mark.kind() {
            "label" if inner.kind == Kind::Lambda => {
                Draft { span, ..inner }.named(label, span.start)
            }
            "label" => Draft::new(Kind::Labeled, span).text(label).with(Role::Body, inner),
            _ => {
                // An annotation changes nothing that runs, so the code keeps its own kind.
                let mut inner = Draft { span, ..inner };
                inner.children.insert(0, (Role::Annotation, self.annotation(mark)));
                inner
            }
        }
    }

    fn branch(&self, parent: Syntax<'_>, body: Option<Syntax<'_>>, yields: bool) -> Draft {
        let Some(body) = body else { return implicit_block(Span::at(parent.span().end), []) };
        if body.has("{") {
            return self.block(body, yields);
        }
        match body.first() {
            // The grammar may take a branch's braces for a lambda.
            Some(inner) if inner.is("lambda_literal") && !inner.has("->") => {
                self.block(inner, yields)
            }
            _ => implicit_block(body.span(), self.statements(body.named(), yields)),
        }
    }

    pub(super) fn lower_statement(&self, syntax: Syntax<'_>) -> Draft {
        let body = || self.branch(syntax, syntax.find("control_structure_body"), false);
        let condition = || self.required(syntax, syntax.after("("));
        match syntax.kind() {
            "property_declaration" | "destructuring_declaration" => self.declare(syntax),
            "function_declaration" => self.function(syntax, None),
            "if_expression" => self.if_expression(syntax, false),
            "when_expression" => self.when(syntax, false),
            "try_expression" => self.try_expression(syntax, false),
            "for_statement" => self.for_each(syntax).with(Role::Body, body()),
            "while_statement" => node(Kind::While, syntax)
                .with(Role::Condition, condition())
                .with(Role::Body, body()),
            "do_while_statement" => node(Kind::DoWhile, syntax)
                .with(Role::Body, body())
                .with(Role::Condition, condition()),
            "assignment" => around(Kind::Evaluate, syntax.span(), self.assignment(syntax)),
            "prefix_expression" if syntax.has("annotation") => {
                self.statements(syntax.named(), false).pop().unwrap_or_else(|| self.opaque(syntax))
            }
            _ if is_statement_only(syntax) => {
                self.local_class(syntax).unwrap_or_else(|| self.opaque(syntax))
            }
            _ => wrapped(Kind::Evaluate, syntax, self.expression(syntax)),
        }
    }

    fn assignment(&self, syntax: Syntax<'_>) -> Draft {
        node(Kind::Assign, syntax)
            .text(syntax.operator())
            .with(Role::Left, self.required(syntax, syntax.first()))
            .with(Role::Right, self.required(syntax, syntax.last()))
    }

    fn declare(&self, syntax: Syntax<'_>) -> Draft {
        let (declare, flags) = (node(Kind::Declare, syntax), variable_flags(syntax));
        let (prefix, value) = (self.prefix(syntax), self.initial_value(syntax));
        if let Some(declared) = syntax.find("variable_declaration") {
            let span = Span { start: declared.start(), end: syntax.span().end };
            let local = prefix
                .onto(named(Kind::Local, span, declared.first()).flagged(flags))
                .with_all(Role::Type, self.type_after_colon(declared));
            return declare.with(Role::Variable, local.with_all(Role::Value, value));
        }
        let parts = syntax
            .all("multi_variable_declaration")
            .flat_map(|all| self.variables(Kind::Local, all));
        prefix
            .onto(declare)
            .with_all(Role::Variable, parts.map(|local| local.flagged(flags)))
            .with_all(Role::Value, value)
    }

    /// One variable, or the components that a value is taken apart into.
    pub(super) fn variables(&self, kind: Kind, syntax: Syntax<'_>) -> Vec<Draft> {
        let variable = |declared: Syntax<'_>, component: Option<String>| {
            let component = component.map(|name| implicit(Kind::Modifier, &name, declared.start()));
            named(kind, declared.span(), declared.find("simple_identifier"))
                .with_all(Role::Modifier, component)
                .with_all(Role::Type, self.type_after_colon(declared))
        };
        let component = |(at, declared): (usize, Syntax<'_>)| {
            let by_name = declared.find("binding_pattern_kind").filter(|_| syntax.has("("));
            let property = declared.after("=").or(declared.find("simple_identifier"));
            variable(
                declared,
                Some(match (by_name, property) {
                    (Some(keyword), Some(property)) => {
                        format!("{} {}", keyword.text(), property.text())
                    }
                    _ => format!("component{}", at + 1),
                }),
            )
        };
        match syntax.kind() {
            "variable_declaration" => vec![variable(syntax, None)],
            "multi_variable_declaration" => syntax.named().enumerate().map(component).collect(),
            _ => Vec::new(),
        }
    }

    fn for_each(&self, syntax: Syntax<'_>) -> Draft {
        let variables = syntax.named().flat_map(|part| self.variables(Kind::Local, part));
        node(Kind::ForEach, syntax)
            .with_all(Role::Annotation, syntax.all("annotation").map(|a| self.annotation(a)))
            .with(Role::Value, self.required(syntax, syntax.after("in")))
            .with_all(Role::Variable, variables.map(|it| it.flagged(Flags::READ_ONLY)))
    }

    pub(super) fn if_expression(&self, syntax: Syntax<'_>, yields: bool) -> Draft {
        let otherwise = syntax.field("alternative").filter(|branch| branch.is_named());
        let yields = yields && otherwise.is_some();
        let mut draft = node(Kind::If, syntax)
            .with(Role::Condition, self.part(syntax, "condition"))
            .with(Role::Then, self.branch(syntax, syntax.field("consequence"), yields))
            .with_all(
                Role::Else,
                otherwise.map(|branch| self.branch(syntax, Some(branch), yields)),
            );
        let is_value = |block: &Draft| matches!(&block.children[..], [(_, only)] if only.kind == Kind::Yield && only.children.len() == 1);
        if yields && draft.children[1..].iter().all(|(_, block)| is_value(block)) {
            draft.kind = Kind::Conditional;
            for (_, branch) in &mut draft.children[1..] {
                *branch = branch.children.remove(0).1.children.remove(0).1;
            }
        }
        draft
    }

    pub(super) fn when(&self, syntax: Syntax<'_>, yields: bool) -> Draft {
        let subject = syntax.find("when_subject").map(|subject| {
            let value = self.required(subject, subject.last());
            let declared = subject.find("variable_declaration");
            match declared.and_then(|declared| self.variables(Kind::Local, declared).pop()) {
                Some(local) => Draft { span: local.span.to(value.span), ..local }
                    .flagged(Flags::READ_ONLY)
                    .with(Role::Value, value),
                None => value,
            }
        });
        let case = |entry: Syntax<'_>| {
            let labels = entry.inside("when_condition").filter(|label| label.text() != "else");
            node(Kind::Case, entry)
                .with_all(Role::Label, labels.map(|label| self.when_label(label)))
                .with_all(Role::Condition, self.optional(entry.inside("guard_condition").next()))
                .with(Role::Body, self.branch(entry, entry.find("control_structure_body"), yields))
        };
        node(Kind::Switch, syntax)
            .with_all(Role::Value, subject)
            .with_all(Role::Case, syntax.all("when_entry").map(case))
    }

    fn when_label(&self, syntax: Syntax<'_>) -> Draft {
        let test = match syntax.kind() {
            "range_test" => node(Kind::Unary, syntax)
                .text("in")
                .with(Role::Operand, self.required(syntax, syntax.first())),
            "type_test" => node(Kind::TypeTest, syntax).with_all(
                Role::Label,
                syntax.find("is").and_then(|is| self.type_after(syntax, is)),
            ),
            _ => return self.expression(syntax),
        };
        if syntax.has("!") { negated(syntax.span(), test) } else { test }
    }

    pub(super) fn try_expression(&self, syntax: Syntax<'_>, yields: bool) -> Draft {
        let catch = |clause: Syntax<'_>| {
            let declared = self.type_after_colon(clause);
            let name = clause.find("simple_identifier").unwrap_or(clause);
            let span =
                declared.as_ref().map_or(name.span(), |declared| name.span().to(declared.span));
            let variable = named(Kind::Local, span, Some(name))
                .flagged(Flags::READ_ONLY)
                .with_all(Role::Annotation, clause.all("annotation").map(|a| self.annotation(a)))
                .with_all(Role::Type, declared);
            node(Kind::Catch, clause)
                .with(Role::Variable, variable)
                .with(Role::Body, self.block(clause, yields))
        };
        node(Kind::Try, syntax)
            .with(Role::Body, self.block(syntax, yields))
            .with_all(Role::Catch, syntax.all("catch_block").map(catch))
            .with_all(
                Role::Finally,
                syntax.find("finally_block").map(|last| self.block(last, false)),
            )
    }
}

/// An expression as a statement of `kind`. A jump is a statement already.
fn wrapped(kind: Kind, syntax: Syntax<'_>, value: Draft) -> Draft {
    match kind {
        _ if value.kind.is_jump() => value,
        Kind::Yield => around(kind, syntax.span(), value).flagged(Flags::IMPLICIT),
        _ => around(kind, syntax.span(), value),
    }
}

fn is_statement_only(syntax: Syntax<'_>) -> bool {
    let kind = syntax.kind();
    kind.ends_with("_statement")
        || kind.ends_with("_declaration")
        || matches!(kind, "assignment" | "type_alias")
}
