//! The summary on standard output.

use anstyle::{AnsiColor, Style};

use super::{Block, Card, Document, Part};
use crate::Format;
use crate::text::printable;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const TITLE: Style = AnsiColor::Cyan.on_default().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

fn line(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}\n", printable(text))
}

impl Document {
    /// With ANSI styles, which the caller strips for pipes and `NO_COLOR`.
    pub(crate) fn terminal(&self) -> String {
        let mut paragraphs = vec![line(TITLE, &self.title) + &line(DIM, &self.facts.join(", "))];
        paragraphs.extend(self.cautions.iter().map(|caution| line(CAUTION, caution)));
        for section in &self.sections {
            let heading = self.heading(section).map(|heading| line(TITLE, heading));
            let finding = section.finding.iter().enumerate();
            let finding = finding
                .map(|(index, sentence)| line(if index == 0 { BOLD } else { PLAIN }, sentence));
            paragraphs.push(heading.into_iter().chain(finding).collect());
            for part in &section.parts {
                match part {
                    Part::Charts(_) | Part::Index(_) | Part::Omission(_) => {}
                    Part::Cards(cards) => {
                        paragraphs.extend(cards.iter().filter(|card| !card.is_detail).map(card))
                    }
                    Part::Plot(plot) => paragraphs.push(plot.clone()),
                }
            }
        }
        paragraphs.join("\n")
    }
}

fn card(card: &Card) -> String {
    let block = |block: &Block| match block {
        Block::Text(text) => line(PLAIN, text),
        Block::Note(text) => line(DIM, text),
        Block::Files(files) => {
            files.iter().map(|(name, what)| line(PLAIN, &format!("{name}: {what}"))).collect()
        }
        Block::List(items) | Block::Lines(items) => {
            items.iter().map(|item| line(PLAIN, &format!("  {item}"))).collect()
        }
        Block::Table(table) => table.render(Format::Table),
        Block::Commands(commands) => {
            // They differ only in a number, so one shows how.
            let all = commands.iter().map(|(what, _)| line(PLAIN, &format!("  {what}")));
            all.chain(
                commands.first().map(|(_, command)| line(DIM, &format!("To watch one: {command}"))),
            )
            .collect()
        }
    };
    line(BOLD, &card.title) + &card.blocks.iter().map(block).collect::<String>()
}
