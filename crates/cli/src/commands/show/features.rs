//! The ways to fire a weapon, and what is special about each and about gear, in a few words.

use lancesim_report::{Cell, row};
use lancesim_rules::firing::{Loading, Volley};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{Area, Clock, Effect, Lasting, Part, Reach, Settings, Switch, WeaponStat};

use super::tables::tidy;

pub(super) const OPTION_COLUMNS: &str =
    "mode,ammunition,rolls,damage_each,volley_damage,heat,accuracy,min_m,max_m,features";

/// A row of [`OPTION_COLUMNS`]. `geared` are its weapon's own numbers.
pub(super) fn option(settings: &Settings, loading: &Loading, geared: &WeaponStats) -> Vec<Cell> {
    let volley = Volley::new(settings, loading, geared);
    let features = of_volley(&volley, loading);
    row![
        loading.mode.map(|it| &it.id),
        loading.ammunition.map(|it| &it.id).filter(|id| !id.is_empty()),
        volley.rolls(),
        tidy((volley.each(WeaponStat::Damage) * 100.0).round() / 100.0),
        tidy(volley.damage()),
        tidy(volley.stats.amount(WeaponStat::Heat)),
        tidy(volley.stats[WeaponStat::Accuracy] + volley.special.direct_accuracy),
        tidy(volley.stats.amount(WeaponStat::MinRange)),
        tidy(volley.stats.amount(WeaponStat::MaxRange)),
        Some(features.join(", ")).filter(|it| !it.is_empty()),
    ]
    .into()
}

fn percent(share: f64) -> String {
    format!("{} %", tidy(share * 100.0))
}

fn of_volley(volley: &Volley, loading: &Loading) -> Vec<String> {
    let (special, mut words) = (&volley.special, Vec::new());
    let mut say = |is_so: bool, text: String| words.extend(is_so.then_some(text));
    let is = |flag: Option<bool>| flag == Some(true);
    say(special.is_ams(), format!("shoots down missiles at {}", percent(special.ams_chance)));
    for (stat, what) in [
        (WeaponStat::HeatDamage, "heat"),
        (WeaponStat::Instability, "instability"),
        (WeaponStat::Piercing, "piercing damage"),
    ] {
        say(
            volley.each(stat) > 0.0,
            format!("{} {what} each", tidy((volley.each(stat) * 100.0).round() / 100.0)),
        );
    }
    say(loading.clusters(), "clusters".into());
    say(is(special.one_roll), "one roll for all".into());
    say(is(special.streak), "fires only what hits".into());
    say(is(special.shells), "bursts on the way".into());
    say(special.spread > 0.0, format!("spreads over {} m", special.spread));
    say(special.forbidden_range > 0.0, format!("not within {} m", special.forbidden_range));
    say(
        volley.stats[WeaponStat::JamChance] > 0.0,
        format!("jams {}", percent(volley.stats[WeaponStat::JamChance])),
    );
    say(special.cooldown >= 1.0, format!("cooldown {}", special.cooldown));
    say(special.variance > 0.0, format!("damage strays by {}", special.variance));
    say(special.falloff > 0.0, format!("fall-off {}", special.falloff));
    say(special.armor_multiplier != 1.0, format!("x {} to armour", tidy(special.armor_multiplier)));
    say(
        special.structure_multiplier != 1.0,
        format!("x {} to structure", tidy(special.structure_multiplier)),
    );
    say(special.lights_fires(), format!("fires of {} heat", special.fire_heat));
    words.extend(special.bursts_over().map(|it| format!("area of {}", area(&it))));
    words.extend(special.on_hit.iter().map(|it| format!("a hit leaves {}", lasting(it))));
    words
}

fn area(area: &Area) -> String {
    let amounts = [(area.damage, "damage"), (area.heat, "heat"), (area.instability, "instability")];
    let amounts = amounts
        .iter()
        .filter(|it| it.0 > 0.0)
        .map(|(amount, what)| format!("{amount} {what} and "));
    format!("{}{} m", amounts.collect::<String>(), area.range)
}

fn listed(effects: &[Effect]) -> String {
    Vec::from_iter(effects.iter().map(ToString::to_string)).join(" and ")
}

fn lasting(lasting: &Lasting) -> String {
    let unit = match lasting.clock {
        Clock::None => return listed(&lasting.effects),
        Clock::Activations => "activation",
        Clock::AttackersActivations => "activation of the attacker",
        Clock::Rounds => "round",
        Clock::Moves => "move",
    };
    let (head, rest) =
        unit.split_once(' ').map_or((unit, String::new()), |it| (it.0, format!(" {}", it.1)));
    let plural = if lasting.duration == 1 { "" } else { "s" };
    format!("{} for {} {head}{plural}{rest}", listed(&lasting.effects), lasting.duration)
}

fn switch(switch: &Switch) -> String {
    let effects = switch
        .on
        .iter()
        .map(|it| if switch.charges.is_some() { lasting(it) } else { listed(&it.effects) });
    let how = switch
        .charges
        .map_or("while switched on".to_owned(), |count| format!("on each of {count} uses"));
    let risk =
        (switch.fail_chance.0 > 0.0).then(|| format!(" (fails {})", percent(switch.fail_chance.0)));
    format!("{how}{}: {}", risk.unwrap_or_default(), Vec::from_iter(effects).join(" and "))
}

/// A part's auras, switch, probe and blast.
pub(super) fn of_gear(part: &Part) -> Vec<String> {
    let auras = part.auras.iter().map(|aura| match aura.reaches {
        Reach::Lance => format!("{} for its lance", listed(&aura.effects)),
        reached => format!("{} for {reached} within {} m", listed(&aura.effects), aura.range),
    });
    let probe = part.probe.map(|it| {
        format!("pings within {} m for {} heat every {} rounds", it.range, it.heat, it.cooldown)
    });
    let blast = part.blast.map(|it| match it.by_stats {
        true => "blows up by its unit's EngineExplode stats".to_owned(),
        false => format!("blows up for {}", area(&it.area)),
    });
    auras.chain(part.switch.iter().map(switch)).chain(probe).chain(blast).collect()
}
