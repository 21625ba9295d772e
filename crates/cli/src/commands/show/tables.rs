//! One row for each unit, weapon, item or pilot: the tables of `list`, and the heads of `show`.

use lancesim_report::{Cell, Table, row};
use lancesim_rules::critical::Actuators;
use lancesim_rules::firing::{Loading, Volley};
use lancesim_rules::melee::{Attack, Limb, Spec};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{
    Explosion, Figures, Named, Part, Pilot, Settings, Stats, Unit, UnitKind, WeaponStat, melee,
    movement, outfit,
};

use super::features;

/// Names that people are shown of a long list.
const WORDS_SHOWN: usize = 8;

/// Without the last digits that binary fractions leave, as in 123.20000000000002.
pub(super) fn tidy(number: f64) -> f64 {
    lancesim_study::decimal::rounded(number, 6)
}

/// All of them in CSV and JSON, and the first few for people.
pub(super) fn words(all: &[impl AsRef<str>]) -> Cell {
    let all: Vec<_> = all.iter().map(AsRef::as_ref).collect();
    let cell = Cell::from(Some(all.join(" ")).filter(|text| !text.is_empty()));
    match all.split_at_checked(WORDS_SHOWN) {
        Some((first, rest @ [_, ..])) => {
            cell.shown_as(format!("{} and {} more", first.join(" "), rest.len()))
        }
        _ => cell,
    }
}

pub(crate) fn units<'a>(units: impl IntoIterator<Item = &'a Unit>, settings: &Settings) -> Table {
    const COLUMNS: &str = "name,id,kind,class,tons,walk_m,jump_m,dissipation,armor,structure,weapons,unmodelled,\
         kick_damage,punch_damage,charge_damage,physical_weapon_damage,firepower,weapon_heat";
    Table::of(
        COLUMNS,
        units.into_iter().map(|unit| {
            let (stats, jets) = (outfit::geared_stats(settings, unit), outfit::jump_jets(unit));
            let is_mech = unit.kind == UnitKind::Mech;
            let jump =
                if is_mech { movement::jump(settings, unit, &stats, jets, jets).0 } else { 0.0 };
            let parts = || unit.parts.iter().map(|mounted| &mounted.part);
            let figures = Figures::of(settings, unit);
            let blow = |attack| blow(settings, unit, &stats, attack);
            row![
                &unit.name,
                &unit.id,
                unit.kind.name(),
                unit.class.name(),
                unit.tons.0,
                tidy(figures.walk_m),
                tidy(jump),
                tidy(figures.dissipation),
                tidy(figures.armor),
                tidy(figures.structure),
                parts().filter(|part| part.weapon.is_some()).count(),
                lancesim_input::data::unmodelled([unit]).len(),
                blow(Attack::Kick),
                blow(Attack::Punch),
                blow(Attack::Charge),
                blow(Attack::PhysicalWeapon),
                tidy(figures.firepower),
                tidy(figures.weapon_heat),
            ]
        }),
    )
}

/// Its damage to a unit of its own weight, if it can make that attack. A charge is of its whole run.
fn blow(settings: &Settings, unit: &Unit, stats: &Stats, attack: Attack) -> Option<f64> {
    let own = unit
        .parts
        .iter()
        .flat_map(|it| it.part.actuators.iter().map(|&one| Actuators::one(it.location, one)));
    let lacking = own.fold(Actuators::ALL, Actuators::without);
    let limb = Limb::best(settings, attack, (unit, stats), lacking)
        .filter(|_| attack.is_open_to(settings, unit.kind, stats))?;
    let hexes = if attack == Attack::Charge {
        melee::hexes(settings, outfit::speeds(settings, unit, stats).run)
    } else {
        1
    };
    let spec = Spec::new(settings, attack, stats);
    let blow =
        spec.blow(settings, (unit.tons, stats), (unit.tons.into(), &Stats::DEFAULT), limb, hexes);
    Some(tidy(spec.target_hits(settings, blow.target_damage).sum()))
}

/// The weapons among these parts, each in its starting mode.
pub(crate) fn weapons<'a>(parts: impl IntoIterator<Item = &'a Part>, settings: &Settings) -> Table {
    const COLUMNS: &str = "name,id,category,damage,shots,heat,instability,heat_damage,accuracy,refire,\
                           min_m,short_m,medium_m,long_m,max_m,ammo,slots";
    Table::of(
        COLUMNS,
        parts.into_iter().filter_map(|part| {
            let weapon = part.weapon.as_ref()?;
            let loading = Loading { weapon, mode: weapon.each_mode().next()?, ammunition: None };
            let volley = Volley::new(settings, &loading, &WeaponStats::new(weapon));
            let (ranges, number) = (volley.stats.ranges(), |stat| tidy(volley.stats[stat]));
            Some(row![
                &part.name,
                &part.id,
                weapon.category.name(),
                number(WeaponStat::Damage),
                volley.shots(),
                number(WeaponStat::Heat),
                number(WeaponStat::Instability),
                number(WeaponStat::HeatDamage),
                tidy(volley.stats[WeaponStat::Accuracy] + volley.special.direct_accuracy),
                number(WeaponStat::Refire),
                ranges.min.0,
                ranges.short.0,
                ranges.medium.0,
                ranges.long.0,
                ranges.max.0,
                loading.category(),
                part.slots,
            ])
        }),
    )
}

/// The parts among these that are not weapons.
pub(crate) fn items<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Table {
    let items = parts.into_iter().filter(|part| part.weapon.is_none());
    Table::of(
        "name,id,slots,does",
        items.map(|part| row![&part.name, &part.id, part.slots, does(part)]),
    )
}

pub(crate) fn pilots<'a>(pilots: impl IntoIterator<Item = (&'a str, Pilot)>) -> Table {
    Table::of(
        "id,gunnery,piloting,guts,tactics",
        pilots.into_iter().map(|(id, it)| row![id, it.gunnery, it.piloting, it.guts, it.tactics]),
    )
}

/// What a part does besides its effects and its weapon's numbers, in a few words.
pub(super) fn does(part: &Part) -> Option<String> {
    let mut words: Vec<_> = part.system.iter().map(ToString::to_string).collect();
    words.extend(part.actuators.iter().map(ToString::to_string));
    let mut say = |is_so: bool, text: String| words.extend(is_so.then_some(text));
    if let Some(weapon) = &part.weapon {
        say(weapon.internal_ammo > 0, format!("carries {} rounds", weapon.internal_ammo));
        say(weapon.clusters, "clusters".into());
        say(weapon.indirect, "indirect".into());
        say(weapon.fires_in_melee, "fires in melee".into());
        say(
            weapon.crit_multiplier != 1.0,
            format!("crit chance x {}", tidy(weapon.crit_multiplier)),
        );
        say(weapon.pips_ignored != 0.0, format!("ignores {} pips", weapon.pips_ignored));
    }
    if let Some(bin) = &part.ammo {
        let kind = if bin.ammunition.is_plain() {
            String::new()
        } else {
            format!(" ({})", bin.ammunition.name)
        };
        say(true, format!("{} rounds of {}{kind}", bin.rounds, bin.category));
        say(
            bin.per_round != Explosion::default(),
            format!("each explodes for {}", blast(bin.per_round)),
        );
        say(bin.volatile, "volatile".into());
    }
    if let Some(case) = part.case {
        say(
            true,
            format!(
                "CASE for {}",
                if case.all_locations { "every location" } else { "its location" }
            ),
        );
        say(
            case.max_damage.is_some(),
            format!("lets {} damage through", case.max_damage.unwrap_or_default()),
        );
    }
    say(part.dissipation != 0.0, format!("sinks {} heat", part.dissipation));
    say(part.jump_jets > 0, "jump jet".into());
    say(part.explosion != Explosion::default(), format!("explodes for {}", blast(part.explosion)));
    words.extend(features::of_gear(part));
    (!words.is_empty()).then(|| words.join(", "))
}

fn blast(explosion: Explosion) -> String {
    let amounts = [
        (explosion.damage, "damage"),
        (explosion.heat, "heat"),
        (explosion.instability, "instability"),
    ];
    let amounts = amounts.iter().filter(|(amount, _)| *amount != 0.0);
    amounts.map(|(amount, what)| format!("{amount} {what}")).collect::<Vec<_>>().join(" and ")
}
