//! Compiles the words of a postfix expression.

use lancesim_rules::power::{Expression, Gauge, Operator, Reading, StackError, Term, Who};
use lancesim_rules::{Named, Stat, WeightClass};

use super::lines::{Line, Word};
use super::names::{Names, is_name};
use crate::{Diagnostic, Result};

const MOST_WORDS: usize = 500;
/// What an unknown `@Class_` stands for. No unit's `$archetype` equals it.
const NO_CLASS: f64 = -1.0;

const SYNONYMS: [(&str, Reading); 7] = [
    ("ToHit", Reading::Stat(Stat::Accuracy)),
    ("armour", Reading::Gauge(Gauge::Armor)),
    ("tons", Reading::Gauge(Gauge::Tonnage)),
    ("pips", Reading::Gauge(Gauge::Evasion)),
    ("distance", Reading::Gauge(Gauge::Range)),
    ("archetype", Reading::Gauge(Gauge::Archetype)),
    ("endurance", Reading::Gauge(Gauge::Heat)),
];

const WORDS: [(&str, Term); 8] = [
    ("rand", Term::Rand),
    ("!", Term::Not),
    ("not", Term::Not),
    ("negate", Term::Negate),
    ("and", Term::Operator(Operator::And)),
    ("or", Term::Operator(Operator::Or)),
    ("eq", Term::Operator(Operator::Equal)),
    ("ne", Term::Operator(Operator::Unequal)),
];

/// A reading with no `source>` or `target>` after it is about the `subject`.
pub(super) fn compile(line: &Line, subject: Who, names: &mut Names) -> Result<Expression> {
    if let Some(extra) = line.values.get(MOST_WORDS) {
        return Err(extra.error(format!("is over the limit of {MOST_WORDS} words")));
    }
    let (mut terms, mut words) = (Vec::new(), Vec::new());
    let mut rest = line.values.iter().peekable();
    while let Some(word) = rest.next() {
        if pointer(word).is_some() {
            let error = word.error("must follow something to read");
            return Err(error.help(format!("as in `cur.Heat {}`", word.text())));
        }
        terms.push(match plain_term(word, names) {
            Some(term) => term,
            None => {
                let who = rest.next_if(|next| pointer(next).is_some()).and_then(pointer);
                let reading = reading(word, names)?;
                reading.map_or(Term::Number(0.0), |it| Term::Read(who.unwrap_or(subject), it))
            }
        });
        words.push(word);
    }
    Expression::new(terms).map_err(|(index, fault)| {
        let error = words.get(index).unwrap_or(&&line.key).error(fault.to_string());
        let all_numbers = words.iter().all(|word| word.number().is_some());
        match fault {
            StackError::TooDeep => error,
            _ if all_numbers => error.help("write numbers with a decimal point and no commas"),
            _ => error.help("an operator comes after its values, as in `heat 27 >=`"),
        }
    })
}

fn pointer(word: &Word) -> Option<Who> {
    let pointers = [("source>", Who::Source), ("target>", Who::Target)];
    pointers.into_iter().find(|(name, _)| word.is(name)).map(|(_, who)| who)
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A term that is about no unit.
fn plain_term(word: &Word, names: &mut Names) -> Option<Term> {
    if let Some(class) = after(word.text(), "@Class_") {
        let class = WeightClass::named(class);
        if class.is_none() {
            names.warn(|| {
                word.warning("is no weight class, so no unit can match it")
                    .help("the classes are `@Class_Light`, `_Medium`, `_Heavy` and `_Assault`")
            });
        }
        return Some(Term::Number(class.map_or(NO_CLASS, |class| f64::from(class as u8))));
    }
    let truth = ["kFalse", "kTrue"].iter().position(|name| word.means(name));
    let number = word.number().or(truth.map(|truth| truth as f64)).map(Term::Number);
    number
        .or_else(|| Operator::named(word.text()).map(Term::Operator))
        .or_else(|| WORDS.iter().find(|(name, _)| word.is(name)).map(|&(_, term)| term))
}

/// None for a power that does not exist, which nobody owns.
fn reading(word: &Word, names: &mut Names) -> Result<Option<Reading>> {
    let text = word.text();
    let stat = after(text, "cur.");
    if let Some(reading) = number_named(stat.unwrap_or(text)) {
        return Ok(Some(reading));
    }
    if let Some(power) = names.find_power(word) {
        return Ok(Some(Reading::Owns(power)));
    }
    if names.modes.find(word).is_some() {
        return Ok(Some(Reading::InMode(names.mode(word)?)));
    }
    let is_dotted = text.contains('.') && text.split('.').all(is_name);
    if is_dotted && stat.is_none() && text.starts_with(char::is_alphabetic) {
        names.warn_of_power(word);
        return Ok(None);
    }
    Err(unknown(word, stat, names))
}

fn number_named(name: &str) -> Option<Reading> {
    let exactly = |name: &str| {
        let synonym = SYNONYMS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        (Gauge::named(name).map(Reading::Gauge))
            .or_else(|| Stat::named(name).map(Reading::Stat))
            .or(synonym.map(|&(_, reading)| reading))
    };
    exactly(name).or_else(|| exactly(after(name, "k")?))
}

fn unknown(word: &Word, stat: Option<&str>, names: &Names) -> Diagnostic {
    let numbers = (Gauge::ALL.iter().map(|gauge| gauge.name()))
        .chain(Stat::ALL.iter().map(|stat| stat.name()))
        .chain(SYNONYMS.map(|(name, _)| name));
    if let Some(stat) = stat {
        return word.error("is not a stat").suggest(stat, numbers);
    }
    let known = numbers
        .chain(Operator::ALL.iter().map(|operator| operator.name()))
        .chain(WORDS.map(|(name, _)| name))
        .chain(["source>", "target>"])
        .map(str::to_owned)
        .chain(names.modes.0.iter().cloned());
    word.error("is not a word that expressions know").suggest(word.text(), known)
}
