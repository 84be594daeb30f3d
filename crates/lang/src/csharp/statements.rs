//! Lowers C#'s statements.

use unfactor_ir::words::is_word_byte;
use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use super::CSharp;
use crate::conditional::{Branch, Conditional};
use crate::lower::{
    Lower, expression_body, flag_if, implicit, implicit_block, leaf, named, negated, node,
};
use crate::syntax::Syntax;

impl CSharp<'_> {
    pub(super) fn lower_statement(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let value = || self.optional(syntax.first());
        let body = || self.body(syntax, syntax.field("body"));
        Some(match syntax.kind() {
            "empty_statement" => return None,
            "block" => node(Kind::Block, syntax)
                .with_all(Role::Statement, self.statements(syntax.named(), syntax.span())),
            "expression_statement" => node(Kind::Evaluate, syntax).with_all(Role::Value, value()),
            "local_declaration_statement" => self.declare(syntax),
            "return_statement" => node(Kind::Return, syntax).with_all(Role::Value, value()),
            "if_statement" => self.if_statement(syntax, self.part(syntax, "condition")),
            "throw_statement" => node(Kind::Throw, syntax).with_all(Role::Value, value()),
            "break_statement" => named(Kind::Break, syntax.span(), syntax.first()),
            "continue_statement" => named(Kind::Continue, syntax.span(), syntax.first()),
            "goto_statement" if syntax.has("case") || syntax.has("default") => {
                node(Kind::Goto, syntax).with_all(Role::Value, value())
            }
            "goto_statement" => named(Kind::Goto, syntax.span(), syntax.first()),
            "while_statement" => node(Kind::While, syntax)
                .with(Role::Condition, self.part(syntax, "condition"))
                .with(Role::Body, body()),
            "do_statement" => node(Kind::DoWhile, syntax)
                .with(Role::Body, body())
                .with(Role::Condition, self.part(syntax, "condition")),
            "for_statement" => self.for_loop(syntax).with(Role::Body, body()),
            "foreach_statement" => self.for_each(syntax).with(Role::Body, body()),
            "switch_statement" => self.switch_statement(syntax),
            "try_statement" => self.try_statement(syntax),
            "using_statement" => self.using(syntax).with(Role::Body, body()),
            "lock_statement" => node(Kind::Lock, syntax)
                .with(Role::Value, self.required(syntax, syntax.children().nth(2)))
                .with(Role::Body, self.body(syntax, syntax.last())),
            "labeled_statement" => {
                let inner = syntax.after(":").and_then(|inner| self.statement(inner));
                let inner = inner.unwrap_or_else(|| self.body(syntax, None));
                named(Kind::Labeled, syntax.span(), syntax.first()).with(Role::Body, inner)
            }
            "local_function_statement" => {
                let prefix = self.prefix(syntax).or_visibility("private", syntax.start());
                self.function(Kind::Method, syntax, prefix)
            }
            _ => self.opaque(syntax),
        })
    }

    /// The statements that stand in `span`, each conditional among them an `If`.
    fn statements<'s>(&self, nodes: impl Iterator<Item = Syntax<'s>>, span: Span) -> Vec<Draft> {
        let mut statements: Vec<_> = nodes.filter_map(|node| self.statement(node)).collect();
        let from = self.conditionals.partition_point(|c| c.span.start < span.start);
        let to = self.conditionals.partition_point(|c| c.span.start < span.end);
        for conditional in self.conditionals[from..to.max(from)].iter().rev() {
            let first = statements.partition_point(|s| s.span.end <= conditional.span.start);
            let end =
                statements.partition_point(|s| s.span.start < conditional.span.end).max(first);
            let fits = |s: &Draft| conditional.branches.iter().any(|b| b.body.contains(s.span));
            if conditional.is_whole
                && span.contains(conditional.span)
                && statements[first..end].iter().all(fits)
            {
                let inside = statements.drain(first..end).collect();
                statements.insert(first, compiled_if(conditional, &conditional.branches, inside));
            }
        }
        statements
    }

    pub(super) fn declare(&self, declaration: Syntax<'_>) -> Draft {
        let mut prefix = self.prefix(declaration);
        prefix
            .modifiers
            .extend(declaration.find("await").map(|keyword| leaf(Kind::Modifier, keyword)));
        let flags = flag_if(declaration.has("using"), Flags::RESOURCE);
        let locals = self.variables(Kind::Local, declaration, &prefix);
        node(Kind::Declare, declaration)
            .with_all(Role::Variable, locals.into_iter().map(|l| l.flagged(flags)))
    }

    fn for_loop(&self, syntax: Syntax<'_>) -> Draft {
        let parts = |field| syntax.fields(field).filter(|part| !part.is(","));
        let init = |init: Syntax<'_>| match init.kind() {
            "variable_declaration" => self.declare(init),
            _ => self.expression(init),
        };
        node(Kind::For, syntax)
            .with_all(Role::Init, parts("initializer").map(init))
            .with_all(Role::Condition, self.optional(syntax.field("condition")))
            .with_all(Role::Update, parts("update").map(|update| self.expression(update)))
    }

    fn for_each(&self, syntax: Syntax<'_>) -> Draft {
        let variable = match (syntax.field("type"), syntax.field("left")) {
            (Some(declared), Some(name)) => {
                named(Kind::Local, declared.span().to(name.span()), Some(name))
                    .flagged(flag_if(declared.is("ref_type"), Flags::BY_REFERENCE))
                    .with(Role::Type, self.type_node(declared))
            }
            _ => self.part(syntax, "left"),
        };
        node(Kind::ForEach, syntax)
            .with_all(
                Role::Modifier,
                syntax.find("await").map(|keyword| leaf(Kind::Modifier, keyword)),
            )
            .with(Role::Value, self.part(syntax, "right"))
            .with(Role::Variable, variable)
    }

    fn using(&self, syntax: Syntax<'_>) -> Draft {
        let resources = match syntax.has("variable_declaration") {
            true => self.variables(Kind::Local, syntax, &Default::default()),
            false => vec![
                self.required(syntax, syntax.children().skip_while(|part| !part.is("(")).nth(1)),
            ],
        };
        node(Kind::Try, syntax)
            .with_all(
                Role::Modifier,
                syntax.find("await").map(|keyword| leaf(Kind::Modifier, keyword)),
            )
            .with_all(Role::Resource, resources)
    }

    fn try_statement(&self, syntax: Syntax<'_>) -> Draft {
        let catch = |clause: Syntax<'_>| {
            let caught = clause.find("catch_declaration").and_then(|declaration| {
                let declared = self.type_node(declaration.field("type")?);
                let Some(name) = declaration.field("name") else {
                    return Some((Role::Type, declared));
                };
                let local = named(Kind::Local, declared.span.to(name.span()), Some(name));
                Some((Role::Variable, local.with(Role::Type, declared)))
            });
            let all = || (Role::Type, implicit(Kind::Type, "System.Exception", clause.start()));
            Draft { children: vec![caught.unwrap_or_else(all)], ..node(Kind::Catch, clause) }
                .with_all(
                    Role::Condition,
                    self.optional(clause.inside("catch_filter_clause").next()),
                )
                .with(Role::Body, self.body(clause, clause.field("body")))
        };
        let finally = syntax.inside("finally_clause").map(|block| self.body(syntax, Some(block)));
        node(Kind::Try, syntax)
            .with(Role::Body, self.body(syntax, syntax.field("body")))
            .with_all(Role::Catch, syntax.all("catch_clause").map(catch))
            .with_all(Role::Finally, finally)
    }

    fn switch_statement(&self, syntax: Syntax<'_>) -> Draft {
        let case = |section: Syntax<'_>| {
            let colon = section.find(":").unwrap_or(section);
            let after = Span { start: colon.span().end, end: section.span().end };
            let statements =
                self.statements(section.named().filter(|s| s.id() > colon.id()), after);
            let span = statements.iter().map(|statement| statement.span).reduce(Span::to);
            node(Kind::Case, section)
                .flagged(Flags::FALLS_THROUGH)
                .with_all(Role::Label, self.optional(section.after("case")))
                .with_all(Role::Condition, self.optional(section.inside("when_clause").next()))
                .with(Role::Body, implicit_block(span.unwrap_or(Span::at(after.start)), statements))
        };
        node(Kind::Switch, syntax)
            .with(Role::Value, self.part(syntax, "value"))
            .with_all(Role::Case, syntax.inside("switch_body").map(case))
    }

    pub(super) fn switch_expression(&self, syntax: Syntax<'_>) -> Draft {
        let case = |arm: Syntax<'_>| {
            let value = arm.children().last().unwrap_or(arm);
            node(Kind::Case, arm)
                .with_all(
                    Role::Label,
                    self.optional(arm.first().filter(|label| !label.is("discard"))),
                )
                .with_all(Role::Condition, self.optional(arm.inside("when_clause").next()))
                .with(
                    Role::Body,
                    expression_body(Kind::Yield, value.span(), self.expression(value)),
                )
        };
        node(Kind::Switch, syntax)
            .with(Role::Value, self.required(syntax, syntax.first()))
            .with_all(Role::Case, syntax.all("switch_expression_arm").map(case))
    }
}

fn compiled_if(whole: &Conditional, branches: &[Branch], mut statements: Vec<Draft>) -> Draft {
    let branch = &branches[0];
    let later =
        statements.split_off(statements.partition_point(|s| s.span.start < branch.body.end));
    let block = implicit_block(branch.body, statements);
    if branch.condition.is_empty() {
        return block;
    }
    let otherwise = branches.get(1).map(|_| match compiled_if(whole, &branches[1..], later) {
        block if block.kind == Kind::Block => block,
        inner => implicit_block(inner.span, [inner]),
    });
    let denied = branch.condition.strip_prefix('!').filter(|it| it.bytes().all(is_word_byte));
    let symbols =
        Draft::new(Kind::Token, branch.directive).text(denied.unwrap_or(&branch.condition));
    let test =
        Draft::new(Kind::Opaque, branch.directive).text("condition").with(Role::Other, symbols);
    let condition = if denied.is_some() { negated(branch.directive, test) } else { test };
    Draft::new(Kind::If, Span { start: branch.directive.start, end: whole.span.end })
        .text("#if")
        .with(Role::Condition, condition)
        .with(Role::Then, block)
        .with_all(Role::Else, otherwise)
}
