//! What a report says, apart from how the terminal, Markdown and HTML each show it.

mod html;
mod markdown;
mod terminal;

use crate::Table;
use crate::chart::Chart;

pub(crate) struct Document {
    pub command: String,
    pub title: String,
    /// The ruleset, the duels, the seed.
    pub facts: Vec<String>,
    /// Reasons not to take the results as they stand.
    pub cautions: Vec<String>,
    /// One section for each scenario, or one for the whole study.
    pub sections: Vec<Section>,
    /// Rules, warnings and how to reproduce it, which the terminal has shown already.
    pub appendix: Vec<Card>,
}

pub(crate) struct Section {
    /// Left out if the document has no other section.
    pub heading: String,
    /// The answer, then what qualifies it.
    pub finding: Vec<String>,
    pub parts: Vec<Part>,
}

pub(crate) enum Part {
    /// Side by side where there is room.
    Charts(Vec<Chart>),
    Cards(Vec<Card>),
    /// Every row of something, to search, sort and filter. For the page alone.
    Index(Index),
    /// Says what the page leaves out, for the page alone.
    Omission(String),
    /// Drawn in characters, for the terminal alone.
    Plot(String),
}

pub(crate) struct Index {
    pub title: String,
    pub note: String,
    pub table: Table,
    /// The columns with few values, each of which can be chosen.
    pub filters: &'static [&'static str],
}

pub(crate) struct Card {
    pub title: String,
    pub blocks: Vec<Block>,
    /// It is folded away on a page, and left out of the terminal and the summary.
    pub is_detail: bool,
}

impl Card {
    pub(crate) fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.into(), blocks: blocks.into_iter().collect(), is_detail: false }
    }

    pub(crate) fn detail(
        title: impl Into<String>,
        blocks: impl IntoIterator<Item = Block>,
    ) -> Self {
        Self { is_detail: true, ..Self::new(title, blocks) }
    }
}

pub(crate) enum Block {
    Text(String),
    /// In small print.
    Note(String),
    List(Vec<String>),
    Table(Table),
    /// What each command does, and the command.
    Commands(Vec<(String, String)>),
    /// Each file beside the report, with what it holds.
    Files(Vec<(String, String)>),
    /// Lines of a file, as they stand.
    Lines(Vec<String>),
}

impl Document {
    pub(crate) fn charts(&self) -> impl Iterator<Item = (&Section, &Chart)> {
        self.sections.iter().flat_map(|section| {
            let charts = section
                .parts
                .iter()
                .flat_map(|part| if let Part::Charts(charts) = part { &charts[..] } else { &[] });
            charts.map(move |chart| (section, chart))
        })
    }

    fn heading<'a>(&self, section: &'a Section) -> Option<&'a str> {
        (self.sections.len() > 1).then_some(&section.heading)
    }
}
