//! Tests whether a veteran that may choose a weapon's mode and ammunition does as well as one that is held to any single option.
//!
//! `cargo run --release -p lancesim-benches --bin choices -- DUELS DATA_FOLDER...`
//!
//! For each weapon with a choice, two of the mech that has most options for it fight two drawn mechs of
//! about their weight. Both veterans meet the same luck. It prints the best single option's lead.

use std::collections::BTreeMap;

use lancesim_rules::firing;
use lancesim_rules::{Candidate, Draw, Lance, Matchup, Member, Roster, Variation};
use lancesim_sim::{Arena, DuelRunner, Outcome};
use rayon::prelude::*;

const SEED: u64 = 18;
/// The mechs that foes are drawn from.
const POOL: usize = 40;
/// Standard errors of a lead that luck gives about once in a thousand options.
const NOISE: f64 = 3.1;

/// A mode, and an ammunition id unless it needs none.
type Held = (String, Option<String>);

/// By weapon: the mech that has most options for it, with those.
fn carriers(mechs: &[Member]) -> BTreeMap<&str, (&Member, Vec<Held>)> {
    let mut carriers = BTreeMap::<_, (_, Vec<_>)>::new();
    for (member, part) in
        mechs.iter().flat_map(|it| it.unit.parts.iter().map(move |own| (it, &own.part)))
    {
        let loadings =
            part.weapon.iter().flat_map(|weapon| firing::loadings_on(&member.unit, weapon));
        let options = Vec::from_iter(loadings.map(|it| {
            (
                it.mode.map_or(Variation::BASE, |it| &it.id).to_owned(),
                it.ammunition.map(|it| it.id.clone()),
            )
        }));
        if options.len() > carriers.get(&*part.id).map_or(1, |best| best.1.len()) {
            carriers.insert(&*part.id, (member, options));
        }
    }
    carriers
}

fn fight(every_mech: &Matchup, carrier: &Member) -> Matchup {
    let all = &every_mech.lances[0].members;
    let alike = Vec::from_iter(
        all.iter().filter(|it| (it.unit.tons.0 - carrier.unit.tons.0).abs() <= 10.0),
    );
    let foes =
        Vec::from_iter(alike.iter().step_by(alike.len().div_ceil(POOL)).map(|&it| it.clone()));
    let lance = |team, members: Vec<Member>| {
        let slot =
            members.iter().enumerate().map(|(member, it)| Candidate { member, tons: it.unit.tons });
        let draw = Draw::new(&vec![slot.collect(); 2], None).expect("any roster fits");
        Lance { name: String::new(), team, members, roster: Roster::Drawn(draw.into()) }
    };
    Matchup { lances: vec![lance(0, vec![carrier.clone()]), lance(1, foes)], ..every_mech.clone() }
}

/// The first lance's points in each duel.
fn points(matchup: &Matchup, duels: u64) -> Vec<f64> {
    let arena = Arena::new(matchup);
    let mut runner = DuelRunner::new(&arena);
    let of_duel = |duel| match runner.play(SEED, duel).outcome {
        Outcome::Won(team) => f64::from(team == 0),
        _ => 0.5,
    };
    (1..=duels).map(of_duel).collect()
}

/// In points of score, with its standard error.
fn lead(held: &[f64], free: &[f64]) -> (f64, f64) {
    let (count, leads) =
        (held.len() as f64, held.iter().zip(free).map(|(held, free)| 100.0 * (held - free)));
    let mean = leads.clone().sum::<f64>() / count;
    (mean, (leads.map(|it| (it - mean).powi(2)).sum::<f64>() / count / count).sqrt())
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let duels = arguments.first().and_then(|it| it.parse().ok()).expect("give a number of duels");
    let every_mech = lancesim_benches::every_mech(&arguments[1..]);
    let carriers = Vec::from_iter(carriers(&every_mech.lances[0].members));
    let leads = carriers.par_iter().map(|(weapon, (carrier, options))| {
        let mut matchup = fight(&every_mech, carrier);
        let free = points(&matchup, duels);
        let leads = options.iter().map(|option| {
            let doctrine = &mut matchup.lances[0].members[0].doctrine;
            (doctrine.modes, doctrine.ammunition) =
                (vec![option.0.clone()], Vec::from_iter(option.1.clone()));
            (lead(&points(&matchup, duels), &free), option)
        });
        let best = leads.max_by(|a, b| a.0.0.total_cmp(&b.0.0)).expect("it has a choice");
        (weapon, &carrier.unit.name, 100.0 * free.iter().sum::<f64>() / duels as f64, best)
    });
    let leads: Vec<_> = leads.collect();
    for (weapon, mech, score, ((lead, error), (mode, ammunition))) in &leads {
        let (mark, ammunition) = (
            if *lead > NOISE * error { "!" } else { " " },
            ammunition.as_deref().unwrap_or_default(),
        );
        println!(
            "{mark} {lead:+5.1} ±{error:.1} from {score:4.1}  {weapon} on {mech}, held to {mode} {ammunition}"
        );
    }
    let beaten = leads.iter().filter(|it| it.3.0.0 > NOISE * it.3.0.1).count();
    let mean = leads.iter().map(|it| it.3.0.0).sum::<f64>() / leads.len() as f64;
    println!(
        "A single option leads beyond noise for {beaten} of {} weapons. Its mean lead is {mean:+.1}.",
        leads.len()
    );
}
