//! Counts, lists and commands as people write them.

/// With a comma between thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 duel`, `2,000 duels`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// With a capital, and without a leading `the`, as a label or a title.
pub(crate) fn as_label(words: &str) -> String {
    let mut letters = words.trim_start_matches("the ").chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// Words that belong in a sentence only if something is so.
pub(crate) fn only_if(is_so: bool, words: impl ToString) -> String {
    if is_so { words.to_string() } else { String::new() }
}

/// A command of lancesim's, as it is typed.
pub fn command_line(command: &str, arguments: &[String]) -> String {
    format!("lancesim {command} {}", shell_line(arguments)).trim_end().to_owned()
}

/// Words as they can be pasted. Double quotes suit every shell, so single ones are a last resort.
pub fn shell_line(words: &[String]) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    let is_special = |c: char| "\"$`!".contains(c) || (!cfg!(windows) && c == '\\');
    let quoted = |word: &String| {
        if !word.is_empty() && word.chars().all(is_plain) {
            word.clone()
        } else if word.contains(is_special) {
            format!("'{}'", word.replace('\'', r"'\''"))
        } else {
            format!("\"{word}\"")
        }
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([counted(1, "duel"), counted(1_002_030, "duel")], ["1 duel", "1,002,030 duels"]);
    }

    #[test]
    fn a_command_can_be_pasted_into_a_shell() {
        let words =
            ["a.toml", "--goal", "*.shutdowns=0.5x", "divisor 20", "it's $5"].map(String::from);
        assert_eq!(
            command_line("tune", &words),
            r#"lancesim tune a.toml --goal "*.shutdowns=0.5x" "divisor 20" 'it'\''s $5'"#
        );
    }
}
