//! Binds each simple name to the variable of the same chunk that it refers to.
//!
//! A variable is visible from the end of its declaration to the end of the nearest scope, unless its
//! language gives it another reach. A field of an anonymous class is visible in that whole class,
//! unless the class yields to locals. The initialisers of a local class see its primary
//! constructor's parameters.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::tree::{NONE, NodeData};
use crate::{Flags, Kind, Name, Role};

pub(crate) fn bind_names(nodes: &mut [NodeData], mut reaches: FxHashMap<u32, Vec<Range<u32>>>) {
    let mut declared: FxHashMap<Name, Vec<Visible>> = FxHashMap::default();
    for id in 0..nodes.len() as u32 {
        let node = &nodes[id as usize];
        match node.kind {
            Kind::Name => {
                let Some(candidates) = declared.get_mut(&node.text) else { continue };
                while candidates.pop_if(|visible| visible.until <= id).is_some() {}
                let fits = |variable: &u32| {
                    !node.flags.contains(Flags::CONSTANT)
                        || nodes[*variable as usize].flags.contains(Flags::READ_ONLY)
                };
                nodes[id as usize].binding = nearest(candidates, id).filter(fits).unwrap_or(NONE);
            }
            Kind::Local | Kind::Parameter => {
                let candidates = declared.entry(node.text.clone()).or_default();
                let within =
                    |ids: Range<u32>| Visible { variable: id, from: ids.start, until: ids.end };
                match reaches.remove(&id) {
                    Some(reach) => candidates.extend(reach.into_iter().rev().map(within)),
                    None => {
                        let until = nodes[scope_of(nodes, id) as usize].end;
                        candidates.push(within(visible_from(nodes, id)..until));
                    }
                }
            }
            Kind::Class => {
                for child in children(nodes, id) {
                    let member = &nodes[child as usize];
                    if member.kind == Kind::Field {
                        let candidates = declared.entry(member.text.clone()).or_default();
                        let is_hidden = node.flags.contains(Flags::YIELDS_TO_LOCALS)
                            && nearest(candidates, id)
                                .is_some_and(|outer| nodes[outer as usize].kind != Kind::Field);
                        let visible = Visible { variable: child, from: id, until: node.end };
                        candidates.extend((!is_hidden).then_some(visible));
                    }
                }
                for visible in primary_parameters(nodes, id) {
                    let name = nodes[visible.variable as usize].text.clone();
                    declared.entry(name).or_default().push(visible);
                }
            }
            _ => {}
        }
    }
}

struct Visible {
    variable: u32,
    from: u32,
    until: u32,
}

/// The plain parameters of a class's primary constructor, for each initialiser, the last first.
fn primary_parameters(nodes: &[NodeData], class: u32) -> Vec<Visible> {
    let at = |id: u32| &nodes[id as usize];
    let is_primary =
        |&id: &u32| at(id).kind == Kind::Constructor && at(id).flags.contains(Flags::PRIMARY);
    let Some(constructor) = children(nodes, class).find(is_primary) else { return Vec::new() };
    let is_plain = |&id: &u32| {
        let is_its_field =
            |field: u32| at(field).kind == Kind::Field && at(field).text == at(id).text;
        at(id).kind == Kind::Parameter && !children(nodes, class).any(is_its_field)
    };
    let initialisers = children(nodes, class).filter_map(|member| match at(member).kind {
        Kind::Initializer => Some(member),
        Kind::Field => children(nodes, member).find(|&part| at(part).role == Role::Value),
        _ => None,
    });
    let parameters: Vec<u32> = children(nodes, constructor).filter(is_plain).collect();
    let within = |from: u32| {
        parameters.iter().map(move |&variable| Visible { variable, from, until: at(from).end })
    };
    let mut all: Vec<Visible> = initialisers.flat_map(within).collect();
    all.reverse();
    all
}

fn children(nodes: &[NodeData], parent: u32) -> impl Iterator<Item = u32> {
    let inside = move |id: u32| (id < nodes[parent as usize].end).then_some(id);
    std::iter::successors(inside(parent + 1), move |&id| inside(nodes[id as usize].end))
}

fn nearest(candidates: &[Visible], at: u32) -> Option<u32> {
    candidates.iter().rfind(|it| (it.from..it.until).contains(&at)).map(|it| it.variable)
}

fn visible_from(nodes: &[NodeData], id: u32) -> u32 {
    let variable = &nodes[id as usize];
    let Some(parent) = nodes.get(variable.parent as usize) else { return variable.end };
    let mut sibling = variable.end;
    while parent.kind == Kind::Declare && sibling < parent.end {
        // The value that is taken apart follows the variables, yet cannot see them.
        if nodes[sibling as usize].role == Role::Value {
            return parent.end;
        }
        sibling = nodes[sibling as usize].end;
    }
    variable.end
}

pub(crate) fn scope_of(nodes: &[NodeData], variable: u32) -> u32 {
    let mut id = variable;
    while nodes[id as usize].parent != NONE {
        // What a pattern in the subject of a switch declares may outlast that.
        let is_in_subject = id != variable && nodes[id as usize].role == Role::Value;
        id = nodes[id as usize].parent;
        let outer = &nodes[id as usize];
        if opens_scope(nodes, outer) && !(is_in_subject && outer.kind == Kind::Switch) {
            break;
        }
    }
    id
}

fn opens_scope(nodes: &[NodeData], node: &NodeData) -> bool {
    match node.kind {
        Kind::Block => nodes.get(node.parent as usize).is_none_or(|parent| {
            let conditionally_compiled = parent.kind == Kind::If && !parent.text.is_empty();
            !parent.flags.contains(Flags::FALLS_THROUGH) && !conditionally_compiled
        }),
        Kind::Case => !node.flags.contains(Flags::FALLS_THROUGH),
        Kind::For | Kind::ForEach | Kind::Switch | Kind::Try | Kind::Catch => true,
        Kind::Lambda | Kind::Class | Kind::Field => true,
        kind => kind.is_function(),
    }
}
