//! `summary.md`, for pasting into a pull request.

use super::{Block, Card, Document, Part};
use crate::text::{for_markdown, printable};

impl Document {
    pub(crate) fn markdown(&self) -> String {
        let mut paragraphs =
            vec![format!("## {}", for_markdown(&self.title)), prose(&self.facts.join(" · "))];
        paragraphs
            .extend(self.cautions.iter().map(|caution| format!("> **{}**", for_markdown(caution))));
        for section in &self.sections {
            paragraphs.extend(
                self.heading(section).map(|heading| format!("### {}", for_markdown(heading))),
            );
            paragraphs.push(prose(&section.finding.join(" ")));
            for part in &section.parts {
                if let Part::Cards(cards) = part {
                    paragraphs.extend(cards.iter().filter(|card| !card.is_detail).flat_map(card));
                }
            }
        }
        paragraphs.push(
            "<details><summary>Rules, warnings and how to reproduce this</summary>".to_owned(),
        );
        paragraphs.extend(self.appendix.iter().flat_map(card));
        paragraphs.push("</details>\n".to_owned());
        paragraphs.join("\n\n")
    }
}

/// Text that starts a line, where a name such as `- A` or `1. B` would start a list.
fn prose(text: &str) -> String {
    let mut text = for_markdown(text.trim_start());
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let markers: &[&str] = if digits == 0 { &["- ", "+ "] } else { &[". ", ") "] };
    if markers.iter().any(|marker| text[digits..].starts_with(marker)) {
        text.insert(digits, '\\');
    }
    text
}

fn card(card: &Card) -> Vec<String> {
    let block = |block: &Block| match block {
        Block::Text(text) | Block::Note(text) => prose(text),
        Block::List(items) => {
            items.iter().map(|item| format!("- {}", prose(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Files(files) => Vec::from_iter(
            files.iter().map(|(name, what)| format!("- {}", prose(&format!("{name}: {what}")))),
        )
        .join("\n"),
        Block::Lines(lines) => {
            Vec::from_iter(lines.iter().map(|it| format!("    {}", printable(it)))).join("\n")
        }
        Block::Table(table) => table.markdown().trim_end().to_owned(),
        // No text can close an indented block, as it could a fenced one.
        Block::Commands(commands) => {
            let entry = |(what, command): &(String, String)| {
                format!("{}\n\n    {}", prose(what), printable(command))
            };
            commands.iter().map(entry).collect::<Vec<_>>().join("\n\n")
        }
    };
    [format!("#### {}", for_markdown(&card.title))]
        .into_iter()
        .chain(card.blocks.iter().map(block))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_does_not_start_a_list() {
        assert_eq!(
            ["- A won", "1. Lance won", "    1.5 won"].map(prose),
            [r"\- A won", r"1\. Lance won", "1.5 won"]
        );
    }
}
