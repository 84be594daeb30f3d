//! The fields of a location in RefactoringMiner's JSON.

use unfactor_ir::{Kind, Node, Role};

use crate::Element;

impl Element<'_> {
    /// RefactoringMiner's `codeElementType`.
    pub fn code_element_type(self) -> &'static str {
        match self {
            Element::Class(_) => "TYPE_DECLARATION",
            Element::Member(member) => element_type(member.node),
            Element::InHeader(_, node) | Element::InMember(_, node) => element_type(node),
        }
    }

    /// RefactoringMiner's `codeElement`: the element as descriptions print it, if they ever do.
    pub fn code_element(self) -> Option<String> {
        let node = match self {
            Element::Class(class) => return Some(class.qualified_name().to_owned()),
            Element::Member(member) if member.kind().is_field() => {
                return Some(super::variable(member, member.node));
            }
            Element::Member(member) => return Some(super::method(member)),
            Element::InMember(member, node) if node.kind().is_variable() => {
                return Some(super::variable(member, node));
            }
            Element::InHeader(_, node) | Element::InMember(_, node) => node,
        };
        match node.kind() {
            Kind::Type | Kind::Modifier => Some(node.text().to_owned()),
            _ if node.role() == Role::Statement => None,
            _ => Some(super::code(self.file(), node)),
        }
    }
}

fn element_type(node: Node<'_>) -> &'static str {
    match node.kind() {
        Kind::Class => "ANONYMOUS_CLASS_DECLARATION",
        Kind::Method | Kind::Constructor => "METHOD_DECLARATION",
        Kind::Initializer => "INITIALIZER",
        Kind::Field => "FIELD_DECLARATION",
        Kind::EnumConstant => "ENUM_CONSTANT_DECLARATION",
        Kind::Parameter => "SINGLE_VARIABLE_DECLARATION",
        Kind::Local | Kind::Declare => "VARIABLE_DECLARATION_STATEMENT",
        Kind::Annotation => "ANNOTATION",
        Kind::Modifier => "MODIFIER",
        Kind::Type => "TYPE",
        Kind::Block => "BLOCK",
        Kind::Evaluate => "EXPRESSION_STATEMENT",
        Kind::If => "IF_STATEMENT",
        Kind::For => "FOR_STATEMENT",
        Kind::ForEach => "ENHANCED_FOR_STATEMENT",
        Kind::While => "WHILE_STATEMENT",
        Kind::DoWhile => "DO_STATEMENT",
        Kind::Switch => "SWITCH_STATEMENT",
        Kind::Case => "SWITCH_CASE",
        Kind::Try => "TRY_STATEMENT",
        Kind::Catch => "CATCH_CLAUSE",
        Kind::Lock => "SYNCHRONIZED_STATEMENT",
        Kind::Labeled => "LABELED_STATEMENT",
        Kind::Return => "RETURN_STATEMENT",
        Kind::Yield => "YIELD_STATEMENT",
        Kind::Throw => "THROW_STATEMENT",
        Kind::Break => "BREAK_STATEMENT",
        Kind::Continue => "CONTINUE_STATEMENT",
        Kind::Goto => "GOTO_STATEMENT",
        Kind::Assert => "ASSERT_STATEMENT",
        Kind::Call => "METHOD_INVOCATION",
        Kind::MethodReference => "METHOD_REFERENCE",
        Kind::New => "CLASS_INSTANCE_CREATION",
        Kind::Lambda => "LAMBDA_EXPRESSION",
        Kind::Conditional => "TERNARY_OPERATOR",
        _ => "EXPRESSION",
    }
}
