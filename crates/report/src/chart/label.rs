//! Fits text into a width, without knowing the reader's font.

use maud::{Markup, html};

use super::{LINE, px};
use crate::text::printable;

/// More lines than this would bury the chart. The pointer and the tables show the rest.
const MOST_LINES: usize = 4;

/// In pixels, in the widest of the common system fonts.
pub(super) fn width(text: &str) -> f64 {
    let glyph = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | ' ' | '\u{a0}' => 4.0,
        'f' | 'r' | 't' | '-' | '(' | ')' | '[' | ']' | '/' | '!' => 5.0,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 12.0,
        'a'..='z' | '0'..='9' | '_' => 7.7,
        'A'..='Z' => 9.0,
        '\u{2e80}'.. => 15.0,
        '\u{2000}'.. => 12.0,
        _ => 10.1,
    };
    text.chars().map(glyph).sum()
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    texts.into_iter().map(width).fold(0.0, f64::max)
}

/// The length in bytes of as much as fits, and at least one character.
fn fitting(text: &str, room: f64) -> usize {
    let mut used = 0.0;
    let overflows = |&(at, c): &(usize, char)| {
        used += width(c.encode_utf8(&mut [0; 4]));
        at > 0 && used > room
    };
    text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
}

/// On one line, with an ellipsis if it is too long.
pub(super) fn shortened(text: &str, room: f64) -> String {
    let text = printable(text);
    if fitting(&text, room) == text.len() {
        return text.into_owned();
    }
    format!("{}…", &text[..fitting(&text, room - width("…"))])
}

/// Broken after a space where possible, and else between the parts of a key.
pub(super) fn wrapped(text: &str, room: f64) -> Vec<String> {
    let text = printable(text);
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let fits = &rest[..fitting(rest, room)];
        if fits.len() == rest.len() || lines.len() + 1 == MOST_LINES {
            lines.push(shortened(rest, room));
            break;
        }
        let ends_part = |&at: &usize| rest[at + 1..].starts_with(char::is_alphabetic);
        let part = || fits.rmatch_indices(['.', '_', '/']).map(|(at, _)| at).find(ends_part);
        let gap = fits.rfind(' ').or_else(part);
        let (line, after) = rest.split_at(gap.map_or(fits.len(), |at| at + 1));
        lines.push(line.trim_end().to_owned());
        rest = after.trim_start();
    }
    lines
}

/// Lines of text under `top`, which moves down past them.
pub(super) fn block(
    lines: &[String],
    class: &str,
    x: &str,
    dx: f64,
    anchor: &str,
    top: &mut f64,
) -> Markup {
    let first = *top + LINE - 3.0;
    *top += LINE * lines.len() as f64;
    html! {
        @for (index, line) in lines.iter().enumerate() {
            text class=(class) x=(x) dx=(px(dx)) y=(px(first + LINE * index as f64)) text-anchor=(anchor) { (line) }
        }
    }
}

/// Text that starts in the margin, `left` of the frame, under `top`.
pub(super) fn flush_left(text: &str, room: f64, class: &str, left: f64, top: &mut f64) -> Markup {
    block(&wrapped(text, room), class, "0", -left, "start", top)
}

/// The title of a horizontal axis in a frame of this width, under `top`.
pub(super) fn centred(text: &str, width: f64, top: &mut f64) -> Markup {
    block(&wrapped(text, width), "soft unit", "50%", 0.0, "middle", top)
}

/// The baselines nearest to those wanted that keep a line apart, between `top` and `bottom`.
pub(super) fn spread(wanted: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    let mut placed = wanted.to_vec();
    let mut limit = top;
    for &index in &order {
        placed[index] = placed[index].max(limit);
        limit = placed[index] + LINE;
    }
    limit = bottom;
    for &index in order.iter().rev() {
        placed[index] = placed[index].min(limit);
        limit = placed[index] - LINE;
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_key_breaks_between_its_parts_and_loses_nothing() {
        let key = "CBTBE.Melee.Kick.TargetDamagePerAttackerTon=0.5";
        assert_eq!(wrapped(key, 260.0), ["CBTBE.Melee.Kick.", "TargetDamagePerAttackerTon=0.5"]);
    }

    #[test]
    fn any_text_fits_its_room() {
        for text in ["W".repeat(500), "機甲".repeat(90), "a b ".repeat(200)] {
            let lines = wrapped(&text, 100.0);
            assert_eq!(lines.len(), MOST_LINES);
            assert!(lines.iter().all(|line| width(line) <= 100.0), "{lines:?}");
            assert!(lines[MOST_LINES - 1].ends_with('…'));
        }
    }

    #[test]
    fn crowded_labels_move_apart_in_their_order() {
        assert_eq!(spread(&[98.0, 20.0, 95.0], 10.0, 100.0), [100.0, 20.0, 100.0 - LINE]);
    }
}
