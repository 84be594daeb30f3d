//! Spells multi-line and raw string literals as ordinary ones.

/// Text without escapes, as it would be written between double quotes.
pub fn escape(raw: &str) -> String {
    raw.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}

pub fn quote(escaped: &str) -> String {
    format!("\"{escaped}\"")
}

/// The value of a Java text block, given what stands between its delimiters.
pub fn text_block(content: &str) -> String {
    let lines: Vec<&str> = content.split('\n').skip(1).collect();
    let counts = |&(at, line): &(usize, &&str)| at + 1 == lines.len() || !line.trim().is_empty();
    let margin = lines.iter().enumerate().filter(counts).map(|(_, line)| indentation(line)).min();
    let strip =
        |line: &&'_ str| line.get(margin.unwrap_or(0)..).unwrap_or("").trim_end().to_owned();
    let joined = lines.iter().map(strip).collect::<Vec<_>>().join("\n");
    let (mut value, mut characters) = (String::new(), joined.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('\n') | None => {}
                Some('s') => value.push(' '),
                Some(escaped) => value.extend(['\\', escaped]),
            },
            '"' => value.push_str("\\\""),
            '\n' => value.push_str("\\n"),
            _ => value.push(character),
        }
    }
    quote(&value)
}

/// The value of a C# raw string, given what stands between its delimiters.
pub fn raw_string(content: &str) -> String {
    let lines: Vec<&str> = content.split('\n').collect();
    let [_, inner @ .., margin] = lines.as_slice() else { return quote(&escape(content)) };
    let stripped: Vec<_> =
        inner.iter().map(|line| line.get(margin.len()..).unwrap_or("")).collect();
    quote(&escape(&stripped.join("\n")))
}

/// Lines without the indentation that they share. The last one, if blank, has none.
pub fn without_margin(content: &str) -> String {
    let content = content
        .trim_end_matches([' ', '\t'])
        .strip_suffix('\n')
        .map_or(content, |lines| &content[..=lines.len()]);
    let margin = content.split('\n').filter(|line| !line.trim().is_empty()).map(indentation).min();
    let strip = |line: &'_ str| line[indentation(line).min(margin.unwrap_or(0))..].to_owned();
    content.split('\n').map(strip).collect::<Vec<_>>().join("\n")
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
