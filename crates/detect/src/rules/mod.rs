//! Names refactorings after the links. Rules read the model and change nothing in it; each file
//! holds one family.

mod claims;
mod classes;
mod condition_reader;
mod conditions;
mod declarations;
mod extracted_fields;
mod extractions;
mod fields;
mod hierarchy;
mod idioms;
mod inner_classes;
mod inversions;
mod local_likeness;
mod local_traces;
mod locals;
mod lost_strings;
mod merge_groups;
mod merges;
mod methods;
mod misread;
mod moved_code;
mod packages;
mod regrouping;
mod report;
mod testing;
mod variables;

use condition_reader::Reader;
use report::Reports;

use crate::Refactoring;
use crate::matching::Model;

pub fn apply<'a>(model: &Model<'a>, folder_remains: &dyn Fn(&str) -> bool) -> Vec<Refactoring<'a>> {
    let mut reports = Reports::default();
    let out = &mut reports;
    packages::report(model, folder_remains, out);
    classes::report(model, out);
    hierarchy::report(model, out);
    moved_code::report(model, out);
    let regrouped = regrouping::report(model, out);
    let merged = merges::report(model, out);
    for link in &model.links {
        if link.members.before.kind().is_field() {
            fields::report(model, link, &merged, out);
        } else if !regrouped.contains(&link.members.before) {
            methods::report(model, link, &merged, out);
        }
    }
    testing::report_parameterized(model, out);
    fields::report_replaced(model, out);
    extracted_fields::report(model, out);
    fields::report_encapsulated(model, out);
    declarations::report_moved_annotations(model, out);
    for extracted in &model.extractions {
        extractions::report(model, extracted, out);
    }
    let shown = locals::shown_values(model);
    for found in model.body_matches() {
        methods::report_local(model, found, &merged, out);
        variables::report(model, found, &merged, out);
        locals::report(model, found, &shown, out);
        inversions::report(Reader { model, found }, out);
        conditions::report(Reader { model, found }, out);
        inner_classes::report(model, found, out);
        idioms::report(model, found, out);
        testing::report(model, found, out);
    }
    reports.retain(|refactoring| !misread::rests_on_error(model, refactoring));
    reports.finish()
}
