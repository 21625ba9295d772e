//! What every HTML page has in common. A page is one file and asks the network for nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) const THEME: &str = include_str!("assets/theme.css");
const STYLE: &str = include_str!("assets/page.css");

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub(crate) struct Page<'a> {
    pub command: &'a str,
    pub title: &'a str,
    /// What the page concludes, for the preview of a link to it.
    pub description: &'a str,
    pub styles: &'a [&'a str],
}

impl Page<'_> {
    pub(crate) fn around(&self, body: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en-GB" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="description" content=(self.description);
                    link rel="icon" href="data:,";
                    title { (self.title) " · lancesim " (self.command) }
                    style { @for style in [THEME, STYLE].iter().chain(self.styles) { (PreEscaped(style)) } }
                }
                body {
                    main {
                        p.brand { b { "lancesim" } " " (self.command) }
                        h1 { (self.title) }
                        (body)
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// Short facts in a row.
pub(crate) fn chips(facts: &[String]) -> Markup {
    html! { ul.chips { @for fact in facts { li { (fact) } } } }
}
