//! Finds the strings that still hold the old name of what was renamed.

use unfactor_ir::{Kind, Member, Pair, Role, Side, SourceFile, Variable, lists, type_text, words};
use unfactor_resolve::Site;

use crate::marks::{annotation_name, framework_marks, gives_name};
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// The renamed parameters, of a member or its lambdas, that a route, query or expression beside
    /// them still refers to.
    pub(crate) fn stale_placeholders(&self, members: Pair<Member<'a>>) -> Vec<Difference<'a>> {
        let stale = |old: Site<'a>| {
            let variable = Variable { member: old.holder(), node: old.node };
            let heirs = self.matching.variable_counterparts(Side::Before, variable);
            let new = heirs.iter().find(|new| members.after.node.contains(new.node))?;
            let new = Site::new(members.after, new.node);
            if new.text() == old.text() || framework_marks(new).any(gives_name) {
                return None;
            }
            let string = templates_for(new).find(|it| has_placeholder(it.text(), old.text()))?;
            let difference =
                Difference::new(Cause::NamedInText, Pair::new(Some(old), Some(new)), false);
            Some(difference.witnessed(Pair::new(None, Some(string))))
        };
        let sites = Site::of(members.before).subtree();
        sites.filter(|site| site.kind() == Kind::Parameter).filter_map(stale).collect()
    }

    /// A string that looks a renamed member up by the name that it had, or an annotation that does
    /// so for a namesake.
    pub(crate) fn stale_lookup(&self, members: Pair<Member<'a>>) -> Option<Site<'a>> {
        let (resolver, class, old) =
            (&self.resolvers.after, members.after.class, members.before.name());
        if members.same(Member::name) {
            return None;
        }
        if let namesakes @ [_, ..] = &resolver.members(class, old)[..] {
            let mut marks = namesakes.iter().flat_map(|it| framework_marks(Site::of(*it)));
            return marks.find(|mark| {
                lists(mark.library().lookups, annotation_name(*mark)) && !gives_name(*mark)
            });
        }
        let far = self.is_searched(old).then(|| resolver.files_mentioning(old)).flatten();
        let files = std::iter::once(class.file).chain(far.into_iter().flatten());
        let is_lookup = |string: &Site<'a>| {
            let is_user = |outer: &Site<'a>| matches!(outer.kind(), Kind::Call | Kind::Annotation);
            let looks_up =
                |user: Site<'a>| lists(user.library().lookups, type_text::simple(user.text()));
            let Some(user) = string.ancestors().find(is_user) else { return false };
            looks_up(user)
                || user.children_in(Role::Argument).any(|argument| {
                    argument.kind() == Kind::NamedArgument
                        && argument.node.contains(string.node)
                        && looks_up(argument)
                })
        };
        find_string(files, old, is_lookup)
    }
}

/// The first string in the files that is just `name`, which may be qualified, and that is wanted.
pub(crate) fn find_string<'a>(
    files: impl IntoIterator<Item = &'a SourceFile>,
    name: &str,
    is_wanted: impl Fn(&Site<'a>) -> bool,
) -> Option<Site<'a>> {
    let (quoted, word) = (format!("\"{name}\""), name.rsplit('.').next().unwrap_or(name));
    let files = files.into_iter().filter(|file| file.text.contains(&quoted));
    let classes = files.flat_map(|file| file.all_classes());
    let holders = classes.flat_map(|class| {
        let header = class.chunks_mentioning(word).next().and_then(|_| Site::header_of(class));
        header.into_iter().chain(class.members_mentioning(word).map(Site::of))
    });
    let mut sites = holders.flat_map(Site::subtree);
    sites.find(|site| site.text() == quoted && is_wanted(site))
}

/// The strings by which a framework may fill or read a parameter: those in the annotations of its
/// method and class, or those that are passed along with its lambda.
fn templates_for(parameter: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let holders: Vec<_> = match parameter.parent() {
        Some(lambda) if lambda.kind() == Kind::Lambda => {
            let arguments =
                lambda.parent().into_iter().flat_map(|it| it.children_in(Role::Argument));
            arguments.filter(|argument| argument.kind() == Kind::String).collect()
        }
        function => {
            let marked = function.into_iter().chain(Site::header_of(parameter.class()));
            marked.flat_map(framework_marks).collect()
        }
    };
    holders.into_iter().flat_map(Site::subtree).filter(|site| site.kind() == Kind::String)
}

/// Whether a text has a name as `{name}`, `#name`, `:name` or `{*name}`.
fn has_placeholder(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        text[..at].ends_with(['{', '#', ':', '*'])
            && !text[at + name.len()..].bytes().next().is_some_and(words::is_word_byte)
    })
}
