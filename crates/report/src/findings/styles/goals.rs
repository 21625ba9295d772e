//! Whether the answer of `tune` meets its goals under both styles of play.

use lancesim_study::{GoalOutcome, Results, Tuning};

use super::{BOTH, Split, unsplit, warnings};
use crate::figure::Figure;
use crate::findings::metrics::scale;
use crate::words::{listed, only_if};

/// How a goal fares under the two styles. The worst comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Missed,
    InDoubt,
    Met,
    /// It asks nothing of the other style.
    OfOneStyle,
}

pub(in crate::findings) fn on_goals(results: &Results, tuning: &Tuning) -> Vec<String> {
    let goals = tuning
        .goals
        .iter()
        .filter_map(|goal| Some((goal, <&[_; 2]>::try_from(&goal.by_style[..]).ok()?)));
    let Some((goal, styles)) = goals.clone().min_by_key(|(goal, styles)| standing(goal, styles))
    else {
        return unsplit(results.cases.iter().map(|case| &case.tally)).into_iter().collect();
    };
    let figures = |it: &GoalOutcome| {
        [it.baseline, it.estimate].map(|end| Figure::new(end, scale(results, &it.metric)))
    };
    let change = |(goal, styles): (&GoalOutcome, &[GoalOutcome; 2])| {
        Split::between(
            format!("{}, from the baseline to the answer", goal.goal),
            styles.each_ref().map(figures),
        )
    };
    let mut sentences = warnings(&goals.map(change).collect::<Vec<_>>());

    let under = |pick: fn(&GoalOutcome) -> bool| match BOTH
        .iter()
        .zip(styles)
        .filter(|(_, it)| pick(it))
        .collect::<Vec<_>>()[..]
    {
        [(only, _)] => format!("the {only} style"),
        _ => "each style alone".to_owned(),
    };
    let name = &goal.goal;
    let verdict = match standing(goal, styles) {
        Standing::Missed if goal.met => format!(
            "The answer does not hold under both styles of play: {name} is missed under {}",
            under(is_missed)
        ),
        Standing::Missed => format!("{name} is missed under {}", under(is_missed)),
        Standing::InDoubt => format!(
            "There are too few duels to tell whether {name} is met under {}",
            under(|it| !it.met)
        ),
        Standing::Met => {
            let doubt = only_if(
                styles.iter().any(GoalOutcome::is_in_doubt),
                ", though more duels could change that",
            );
            format!("{name} is met under both styles of play{doubt}")
        }
        Standing::OfOneStyle => format!("{name} asks nothing of the other style of play"),
    };
    let each = BOTH
        .iter()
        .zip(styles)
        .map(|(style, it)| format!("{} under {style}", figures(it)[1].full()));
    sentences.push(format!("{verdict}. The answer gives {}.", listed(each)));
    sentences
}

fn is_missed(outcome: &GoalOutcome) -> bool {
    !outcome.met && !outcome.is_in_doubt()
}

fn standing(goal: &GoalOutcome, styles: &[GoalOutcome; 2]) -> Standing {
    match styles {
        _ if goal.style.is_some() => Standing::OfOneStyle,
        [a, b] if is_missed(a) || is_missed(b) => Standing::Missed,
        [a, b] if a.met && b.met => Standing::Met,
        _ => Standing::InDoubt,
    }
}
