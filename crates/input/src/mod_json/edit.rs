//! Changes one value in a file's text and leaves every other byte alone.

use std::ops::Range;

use lancesim_rules::settings::{Kind, Value};

use crate::tree::Node;

/// `text` with the value at `path` replaced or added. `root` is `text` parsed.
pub(super) fn set(text: &str, root: &Node, path: &[&str], kind: Kind, value: &Value) -> String {
    let mut editor = Editor::new(text, root, kind);
    editor.set(root, path, value);
    // Applied from the end, so that no splice moves the next. Those at one place keep their order.
    editor.splices.sort_by_key(|splice| splice.0.start);
    let mut edited = text.to_owned();
    for (range, new) in editor.splices.into_iter().rev() {
        edited.replace_range(range, &new);
    }
    edited
}

struct Editor<'a> {
    text: &'a str,
    kind: Kind,
    /// The file's own line ending and step of indentation.
    newline: &'static str,
    step: &'a str,
    splices: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str, root: &Node, kind: Kind) -> Self {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut editor = Self { text, kind, newline, step: "    ", splices: Vec::new() };
        let first = root.written_members().first().and_then(|member| editor.own_line(member));
        editor.step = first.filter(|indent| !indent.is_empty()).unwrap_or(editor.step);
        editor
    }

    fn set(&mut self, node: &Node, path: &[&str], value: &Value) {
        match (path.split_first(), value) {
            (Some((name, rest)), _) => match node.get(name) {
                Some(child) => self.set(child, rest, value),
                None => self.append(node, |editor, indent| editor.members(path, value, indent)),
            },
            (None, Value::Table(rows)) if self.edit_rows(node, rows) => {}
            (None, Value::Number(number)) => self.replace_number(node, *number),
            (None, _) => {
                let new = self.render(value, self.indent_at(node.span().start));
                self.splices.push((node.span(), new));
            }
        }
    }

    /// Edits a table row by row, to keep its layout and comments. Fails if rows must go.
    fn edit_rows(&mut self, table: &Node, rows: &[(String, f64)]) -> bool {
        let mut old: Vec<_> = table.written_members().iter().collect();
        let stays = |member: &Node| rows.iter().any(|row| member.name() == row.0);
        if old.len() == rows.len() && !old.iter().all(|member| stays(member)) {
            old.sort_by_key(|member| member.name().trim().parse::<i32>().ok());
            for (member, (name, number)) in old.iter().zip(rows) {
                self.splices.push((member.name_span(), quoted(name)));
                self.replace_number(member, *number);
            }
            return true;
        }
        if old.is_empty() || !old.iter().all(|member| stays(member)) {
            return false;
        }
        let mut added = Vec::new();
        for (name, number) in rows {
            let Some(member) = table.get(name) else {
                added.push(format!("{}: {number}", quoted(name)));
                continue;
            };
            let (start, gap) = (member.name_span().start, self.gap_before(member));
            let before: String = added.drain(..).map(|row| format!("{row},{gap}")).collect();
            self.splices.push((start..start, before));
            self.replace_number(member, *number);
        }
        if !added.is_empty() {
            let gap = self.gap_before(old[old.len() - 1]);
            self.append(table, |_, _| added.join(&format!(",{gap}")));
        }
        true
    }

    fn replace_number(&mut self, node: &Node, number: f64) {
        if node.as_f64() != Some(number) {
            // A file that says 15.0 goes on saying 20.0.
            let keeps_point = self.text[node.span()].ends_with(".0")
                && matches!(self.kind, Kind::Number | Kind::OptionalNumber | Kind::HeatChances);
            let point = if keeps_point && number.fract() == 0.0 { ".0" } else { "" };
            self.splices.push((node.span(), format!("{number}{point}")));
        }
    }

    /// Adds to the end of an object what `members` writes for a given indentation.
    fn append(&mut self, object: &Node, members: impl FnOnce(&Self, &str) -> String) {
        let Some(last) = object.written_members().last() else {
            let (inside, newline) = (object.span().start + 1, self.newline);
            let outer = self.indent_at(inside);
            let inner = format!("{outer}{}", self.step);
            let new = format!("{newline}{inner}{}{newline}{outer}", members(self, &inner));
            return self.splices.push((inside..inside, new));
        };
        let (end, gap) = (last.span().end, self.gap_before(last));
        let new = members(self, self.indent_at(last.name_span().start));
        // A comment at the end of the last member's line stays with that member.
        let rest = self.text[end..].lines().next().unwrap_or_default();
        let bare = rest.trim_start();
        let commented = bare.trim_start_matches([',', ' ', '\t']).starts_with("//");
        if commented && self.own_line(last).is_some() {
            let comma = if bare.starts_with(',') { "" } else { "," };
            self.splices.push((end..end, comma.to_owned()));
            self.splices.push((end + rest.len()..end + rest.len(), format!("{gap}{new}")));
        } else {
            self.splices.push((end..end, format!(",{gap}{new}")));
        }
    }

    /// A new member, inside as many new blocks as its path needs.
    fn members(&self, path: &[&str], value: &Value, indent: &str) -> String {
        let inside = match path {
            [_, rest @ ..] if !rest.is_empty() => {
                self.braces(indent, |inner| vec![self.members(rest, value, inner)])
            }
            _ => self.render(value, indent),
        };
        format!("{}: {inside}", quoted(path[0]))
    }

    fn render(&self, value: &Value, indent: &str) -> String {
        match value {
            Value::Text(text) => quoted(text),
            Value::Texts(texts) => {
                format!("[{}]", texts.iter().map(|t| quoted(t)).collect::<Vec<_>>().join(", "))
            }
            Value::Table(rows) if rows.is_empty() => "{}".to_owned(),
            Value::Table(rows) => self.braces(indent, |_| {
                rows.iter().map(|(name, number)| format!("{}: {number}", quoted(name))).collect()
            }),
            _ => value.to_string(),
        }
    }

    fn braces(&self, outer: &str, members: impl FnOnce(&str) -> Vec<String>) -> String {
        let (newline, inner) = (self.newline, format!("{outer}{}", self.step));
        let members = members(&inner).join(&format!(",{newline}{inner}"));
        format!("{{{newline}{inner}{members}{newline}{outer}}}")
    }

    /// What parts a member from the one before it.
    fn gap_before(&self, member: &Node) -> String {
        self.own_line(member).map_or(" ".to_owned(), |indent| format!("{}{indent}", self.newline))
    }

    /// The member's indentation, if it begins its line.
    fn own_line(&self, member: &Node) -> Option<&'a str> {
        let start = member.name_span().start;
        Some(self.line_before(start)).filter(|before| before.trim().is_empty())
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = self.line_before(offset);
        &line[..line.len() - line.trim_start().len()]
    }

    fn line_before(&self, offset: usize) -> &'a str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
