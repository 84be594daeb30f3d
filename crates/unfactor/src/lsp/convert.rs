//! Between our paths and positions and the protocol's.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::percent_decode_str;
use unfactor_analysis::Document;
use unfactor_analysis::finding::Point;

use crate::render::percent_encode;

/// The file that a URI names, with the links among its folders resolved, as in a work tree's root.
pub(super) fn path(uri: &Uri) -> Option<PathBuf> {
    let text = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    let path = Path::new(if cfg!(windows) { text.trim_start_matches('/') } else { &text });
    path.ancestors()
        .skip(1)
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}

pub(super) fn uri(path: &Path) -> Option<Uri> {
    let mut text = path.to_str()?.to_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", percent_encode(&text)).parse().ok()
}

/// As reports spell it.
pub(super) fn relative(root: &Path, path: &Path) -> String {
    let names = path.strip_prefix(root).unwrap_or(path).iter().map(|name| name.to_string_lossy());
    names.collect::<Vec<_>>().join("/")
}

/// The protocol counts from 0, and its columns are UTF-16 units.
pub(super) fn range(document: &Document, start: Point, end: Point) -> Range {
    let position = |Point { line, column }| {
        let text = document.text().and_then(|text| text.split('\n').nth(line as usize - 1));
        let head = text.unwrap_or_default().chars().take(column as usize - 1);
        Position::new(line - 1, head.map(|c| c.len_utf16() as u32).sum())
    };
    Range::new(position(start), position(end))
}

/// `text` with the line ends that the document has at that line.
pub(super) fn inserted(document: &Document, line: u32, text: &str) -> String {
    text.replace('\n', document.layout().map_or("\n", |layout| layout.line_ends.of_line(line)))
}
