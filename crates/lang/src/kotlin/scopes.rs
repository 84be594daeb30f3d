//! The code that sees a Kotlin local.

use std::ops::Range;

use unfactor_ir::{Kind, Node};

/// The condition of a `do` loop sees what its body declares.
pub(super) fn reach(local: Node<'_>) -> Option<Vec<Range<u32>>> {
    let repetition = local.scope().parent().filter(|it| it.kind() == Kind::DoWhile)?;
    let declaration = local.parent().filter(|it| it.kind() == Kind::Declare)?;
    let seen = declaration.ids().end..repetition.ids().end;
    (local.scope().kind() == Kind::Block).then(|| vec![seen])
}
