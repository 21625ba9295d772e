//! One row for each unit, weapon, item or pilot: the tables of `list`, and the heads of `show`.

use lancesim_report::{Cell, Table, row};
use lancesim_rules::{
    Effect, EffectTarget, Explosion, Named, Operation, Part, Pilot, Settings, Stat, Unit, UnitKind,
    WeaponFilter, movement, outfit,
};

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
    const COLUMNS: &str =
        "name,id,kind,class,tons,walk_m,jump_m,dissipation,armor,structure,weapons,unmodelled";
    Table::of(
        COLUMNS,
        units.into_iter().map(|unit| {
            let (stats, jets) = (outfit::geared_stats(settings, unit), outfit::jump_jets(unit));
            let is_mech = unit.kind == UnitKind::Mech;
            let jump =
                if is_mech { movement::jump(settings, unit, &stats, jets, jets).0 } else { 0.0 };
            let parts = || unit.parts.iter().map(|mounted| &mounted.part);
            row![
                &unit.name,
                &unit.id,
                unit.kind.name(),
                unit.class.name(),
                unit.tons.0,
                tidy(stats[Stat::WalkSpeed]),
                tidy(jump),
                if is_mech { tidy(stats[Stat::HeatSinkCapacity]) } else { 0.0 },
                tidy(unit.armor.0.iter().chain(&unit.rear_armor.0).sum()),
                tidy(unit.structure.0.iter().sum()),
                parts().filter(|part| part.weapon.is_some()).count(),
                lancesim_input::data::unmodelled([unit]).len(),
            ]
        }),
    )
}

/// The weapons among these parts.
pub(crate) fn weapons<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Table {
    const COLUMNS: &str = "name,id,category,damage,shots,heat,instability,heat_damage,accuracy,refire,\
                           min_m,short_m,medium_m,long_m,max_m,ammo,slots";
    Table::of(
        COLUMNS,
        parts.into_iter().filter_map(|part| {
            let weapon = part.weapon.as_ref()?;
            let ranges = weapon.ranges;
            Some(row![
                &part.name,
                &part.id,
                weapon.category.name(),
                tidy(weapon.damage),
                weapon.shots,
                tidy(weapon.heat),
                tidy(weapon.instability),
                tidy(weapon.heat_damage),
                tidy(weapon.accuracy),
                tidy(weapon.refire),
                ranges.min.0,
                ranges.short.0,
                ranges.medium.0,
                ranges.long.0,
                ranges.max.0,
                weapon.ammo.as_ref(),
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
        say(weapon.impairs != 0, format!("a hit gives its target {:+} to hit", weapon.impairs));
        say(
            weapon.crit_multiplier != 1.0,
            format!("crit chance x {}", tidy(weapon.crit_multiplier)),
        );
        say(weapon.pips_ignored != 0.0, format!("ignores {} pips", weapon.pips_ignored));
    }
    if let Some(bin) = &part.ammo {
        say(true, format!("{} rounds of {}", bin.rounds, bin.category));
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

/// Such as `DamagePerShot x 1.2 for ballistic weapons`.
pub(super) fn effect(effect: &Effect) -> String {
    let value = tidy(effect.value);
    let change = match effect.operation {
        Operation::Add => format!("{value:+}"),
        Operation::Multiply => format!("x {value}"),
        Operation::Subtract => format!("{:+}", 0.0 - value),
        Operation::Divide => format!("/ {value}"),
        Operation::Set => format!("= {value}"),
    };
    match &effect.target {
        EffectTarget::Unit(stat @ Stat::WeaponTable) => {
            let table =
                ["standard", "punch", "kick"].into_iter().find(|it| stat.word(it) == Some(value));
            format!("{stat} {}", table.map_or(change, |table| format!("= {table}")))
        }
        EffectTarget::Unit(stat) => format!("{stat} {change}"),
        EffectTarget::Weapons(WeaponFilter { category, family, subtype, ammo, location }, stat) => {
            let category = category.map(|it| it.to_string());
            let sorts = [&category, family, subtype, ammo].into_iter().flatten();
            let sorts: String = sorts.map(|sort| format!("{sort} ")).collect();
            let place = location.map(|it| format!(" in {it}")).unwrap_or_default();
            format!("{stat} {change} for {sorts}weapons{place}")
        }
    }
}
