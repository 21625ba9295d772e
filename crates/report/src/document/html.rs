//! `report.html`.

use maud::{Markup, PreEscaped, html};

use super::{Block, Card, Document, Index, Part, Section};
use crate::page::{Page, chips};
use crate::{chart, text};

impl Document {
    pub(crate) fn html(&self) -> String {
        let description =
            self.sections.first().map(|section| section.finding.join(" ")).unwrap_or_default();
        let styles = &[chart::STYLE, include_str!("../assets/report.css")];
        let page =
            Page { command: &self.command, title: &self.title, description: &description, styles };
        page.around(html! {
            (chips(&self.facts))
            @for caution in &self.cautions { p.caution { (caution) } }
            @if self.sections.len() > 1 { (self.overview()) }
            @for (index, section) in self.sections.iter().enumerate() {
                @if let Some(heading) = self.heading(section) { h2 id={ "section-" (index) } { (heading) } }
                (findings(section))
            }
            h2 { "How this was made" }
            .row { @for entry in &self.appendix { (card(entry)) } }
            @if self.sections.iter().flat_map(|it| &it.parts).any(|it| matches!(it, Part::Index(_))) {
                script { (PreEscaped(include_str!("../assets/index.js"))) }
            }
        })
    }

    fn overview(&self) -> Markup {
        html! {
            ul.card.overview {
                @for (index, section) in self.sections.iter().enumerate() {
                    li { a href={ "#section-" (index) } { (section.heading) } " " (section.finding.first().map_or("", String::as_str)) }
                }
            }
        }
    }
}

fn findings(section: &Section) -> Markup {
    html! {
        .card.finding { @for sentence in &section.finding { p { (sentence.replace(" %", "\u{a0}%")) } } }
        @for part in &section.parts {
            @match part {
                Part::Charts(charts) => .row { @for chart in charts { (chart.figure()) } },
                Part::Cards(cards) => .row { @for entry in cards { (card(entry)) } },
                Part::Index(entry) => (index(entry)),
                Part::Omission(text) => p.note { (text) },
                Part::Plot(_) => {}
            }
        }
    }
}

/// Its controls stay hidden unless the script runs.
fn index(Index { title, note, table, filters }: &Index) -> Markup {
    html! {
        section.card.index {
            h3 { (title) }
            p.note { (note) }
            .finder hidden {
                input type="search" placeholder="Search by name" aria-label={ "Search " (title) };
                @for (column, name) in table.columns.iter().enumerate().filter(|it| filters.contains(&&**it.1)) {
                    select data-column=(column) aria-label=(name) { option value="" { "Any " (name.to_lowercase()) } }
                }
                select.order aria-label="Order" {}
                output {}
            }
            (table.html_to_sort())
        }
    }
}

fn card(card: &Card) -> Markup {
    let blocks = html! {
        @for block in &card.blocks {
            @match block {
                Block::Text(text) => p { (text) },
                Block::Note(text) => p.note { (text) },
                Block::List(items) => ul { @for item in items { li { (item) } } },
                Block::Files(files) => ul { @for (name, what) in files { li { a href=(text::for_link(name)) { (name) } ": " (what) } } },
                Block::Lines(lines) => pre { code { (lines.join("\n")) } },
                Block::Table(table) => (table.html()),
                Block::Commands(commands) => dl { @for (what, command) in commands { div { dt { (what) } dd { code { (command) } } } } },
            }
        }
    };
    html! {
        @if card.is_detail {
            details.card { summary { (card.title) } (blocks) }
        } @else {
            section.card { h3 { (card.title) } (blocks) }
        }
    }
}
