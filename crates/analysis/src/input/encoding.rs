//! Between a file's bytes and the text that the engine reads: UTF-8, with `\n` ending each line.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unfactor_ir::Span;

/// How far into a file git, too, looks for the NUL bytes that mark it as binary.
const SNIFFED_BYTES: usize = 8_000;
/// A source file may hold a NUL in a literal. It is binary if more than one byte in this many is.
const BYTES_PER_STRAY_NUL: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// Whatever is not Unicode. It is read as Windows-1252, in which every byte survives.
    Latin1,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LineEnds {
    Lf,
    CrLf,
    Cr,
    /// The lines, counted from 1, that end in CRLF. The others end in LF.
    Mixed(Vec<u32>),
}

/// What decoding took out of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub encoding: Encoding,
    pub byte_order_mark: bool,
    pub line_ends: LineEnds,
}

impl LineEnds {
    /// How the given line, counted from 1, ends in the file.
    pub fn of_line(&self, line: u32) -> &'static str {
        match self {
            LineEnds::CrLf => "\r\n",
            LineEnds::Cr => "\r",
            LineEnds::Mixed(lines) if lines.binary_search(&line).is_ok() => "\r\n",
            LineEnds::Lf | LineEnds::Mixed(_) => "\n",
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            LineEnds::Lf => "LF",
            LineEnds::CrLf => "CRLF",
            LineEnds::Cr => "CR",
            LineEnds::Mixed(_) => "mixed",
        }
    }
}

impl Layout {
    pub fn encoding_name(&self) -> &'static str {
        match self.encoding {
            Encoding::Utf8 if self.byte_order_mark => "UTF-8 with a byte order mark",
            Encoding::Utf8 => "UTF-8",
            Encoding::Utf16Le => "UTF-16LE",
            Encoding::Utf16Be => "UTF-16BE",
            Encoding::Latin1 => "Latin-1",
        }
    }
}

/// The text of a file, or `None` if it is binary. A source file gets the benefit of the doubt.
pub fn decode(bytes: &[u8], is_source: bool) -> Option<(Cow<'_, str>, Layout)> {
    let (raw, encoding, byte_order_mark) = characters(bytes, is_source)?;
    let line_ends = line_ends(&raw);
    let text = match line_ends {
        LineEnds::Lf => raw,
        LineEnds::Cr => raw.replace('\r', "\n").into(),
        LineEnds::CrLf | LineEnds::Mixed(_) => raw.replace("\r\n", "\n").into(),
    };
    Some((text, Layout { encoding, byte_order_mark, line_ends }))
}

fn characters(bytes: &[u8], is_source: bool) -> Option<(Cow<'_, str>, Encoding, bool)> {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let nuls = |first: usize| head.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let (body, encoding, marked) = match bytes {
        [0xff, 0xfe, body @ ..] => (body, Encoding::Utf16Le, true),
        [0xfe, 0xff, body @ ..] => (body, Encoding::Utf16Be, true),
        [0xef, 0xbb, 0xbf, body @ ..] => (body, Encoding::Utf8, true),
        _ if !head.contains(&0) => (bytes, Encoding::Utf8, false),
        _ if !is_source => return None,
        _ if nuls(1) * 3 > head.len() => (bytes, Encoding::Utf16Le, false),
        _ if nuls(0) * 3 > head.len() => (bytes, Encoding::Utf16Be, false),
        _ if (nuls(0) + nuls(1)) * BYTES_PER_STRAY_NUL > head.len() => return None,
        _ => (bytes, Encoding::Utf8, false),
    };
    match encoding {
        Encoding::Utf16Le => Some((utf16(body, u16::from_le_bytes)?.into(), encoding, marked)),
        Encoding::Utf16Be => Some((utf16(body, u16::from_be_bytes)?.into(), encoding, marked)),
        Encoding::Utf8 | Encoding::Latin1 => Some(match str::from_utf8(body) {
            Ok(text) => (text.into(), Encoding::Utf8, marked),
            Err(_) => (WINDOWS_1252.decode_without_bom_handling(body).0, Encoding::Latin1, marked),
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()?;
    (!text.contains('\0')).then_some(text)
}

fn line_ends(raw: &str) -> LineEnds {
    if !raw.contains('\r') {
        return LineEnds::Lf;
    }
    let (mut lines, mut with_return) = (0, Vec::new());
    for (at, _) in raw.match_indices('\n') {
        lines += 1;
        if raw[..at].ends_with('\r') {
            with_return.push(lines);
        }
    }
    match with_return.len() as u32 {
        _ if lines == 0 => LineEnds::Cr,
        0 => LineEnds::Lf,
        count if count == lines => LineEnds::CrLf,
        _ => LineEnds::Mixed(with_return),
    }
}

/// The bytes of a file whose decoded `text` is edited. The edits are sorted and disjoint. Every
/// other byte stays, and a new line ends like the line that it is put into. `None` if the encoding
/// lacks a character of the new text.
pub fn rewrite(text: &str, layout: &Layout, edits: &[(Span, &str)]) -> Option<Vec<u8>> {
    let (mut raw, mut line, mut copied) = (String::new(), 1, 0);
    let end = (Span::at(text.len() as u32), "");
    for &(span, replacement) in edits.iter().chain([&end]) {
        for piece in text.get(copied..span.start as usize)?.split_inclusive('\n') {
            raw.push_str(piece.trim_end_matches('\n'));
            if piece.ends_with('\n') {
                raw.push_str(layout.line_ends.of_line(line));
                line += 1;
            }
        }
        raw.push_str(&replacement.replace('\n', layout.line_ends.of_line(line)));
        line += text.get(span.range())?.matches('\n').count() as u32;
        copied = span.end as usize;
    }
    encode(&raw, layout)
}

fn encode(raw: &str, layout: &Layout) -> Option<Vec<u8>> {
    let mark = if layout.byte_order_mark { "\u{feff}" } else { "" };
    let units = mark.encode_utf16().chain(raw.encode_utf16());
    Some(match layout.encoding {
        Encoding::Utf8 => [mark, raw].concat().into_bytes(),
        Encoding::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
        Encoding::Latin1 => match WINDOWS_1252.encode(raw) {
            (bytes, _, false) => [mark.as_bytes(), &bytes].concat(),
            _ => return None,
        },
    })
}
