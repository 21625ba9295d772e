//! Every key, for `lancesim list keys` and for suggestions.

use lancesim_rules::settings::{Key, Kind, Role};

use super::settings::{ALL_SHIFT, heat_tables};
use crate::fields::{BIN, CASE, CREW, DRAW, Fields, PART, UNIT, VENUE, WEAPON};

/// One key. `NAME` stands for a lance, weapon, item or unit, and other capitals for what they say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    pub name: String,
    pub kind: Kind,
    pub help: String,
}

/// The keys that no table of plain fields has.
const OTHERS: [(&str, Kind, &str); 20] = [
    ("lance.NAME.team", Kind::Text, "Lances of one team are allies."),
    ("lance.NAME.units", Kind::Texts, "The units that it fields."),
    ("lance.NAME.lance", Kind::Text, "The id of a lance in the game's data, in place of units."),
    ("lance.NAME.pilot", Kind::Text, "The id of a pilot in the game's data."),
    ("lance.NAME.powers", Kind::Texts, "The powers that each of its units has."),
    ("weapon.NAME.base", Kind::Text, "The weapon that a defined one starts from."),
    ("weapon.NAME.ranges", Kind::Numbers, "Min, short, medium, long and max, in metres."),
    ("item.NAME.base", Kind::Text, "The item that a defined one starts from."),
    ("item.NAME.case", Kind::Bool, "It stops an explosion at its location."),
    ("item.NAME.stats.STAT", Kind::Number, "Sets a stat of its unit while it works."),
    ("item.NAME.add.STAT", Kind::Number, "Adds to a stat of its unit while it works."),
    ("item.NAME.multiply.STAT", Kind::Number, "Multiplies a stat of its unit while it works."),
    ("unit.NAME.base", Kind::Text, "The unit that a defined one starts from."),
    ("unit.NAME.armor.LOCATION", Kind::Number, "Armour; with no location, in every one."),
    (
        "unit.NAME.rear_armor.LOCATION",
        Kind::Number,
        "Rear armour; with no location, on every torso.",
    ),
    ("unit.NAME.structure.LOCATION", Kind::Number, "Structure; with no location, in every one."),
    (
        "unit.NAME.equipment.LOCATION",
        Kind::Texts,
        "Replaces what is mounted there, but for internals.",
    ),
    ("unit.NAME.extra_equipment.LOCATION", Kind::Texts, "Mounts more there."),
    ("unit.NAME.stats.STAT", Kind::Number, "Sets a stat, before its parts change it."),
    ("power.NAME.FIELD", Kind::Number, "A number of a power, such as RechargeTime."),
];

/// The settings first, then the keys of a scenario.
pub fn listing() -> Vec<Listed> {
    let listed =
        |name: &str, kind, help: &str| Listed { name: name.into(), kind, help: help.into() };
    let mut keys = Vec::new();
    for key in Key::all() {
        let role = match key.role() {
            Role::Modelled => "",
            Role::NoEffect => " No effect on a duel.",
            Role::NotModelled => " Not modelled.",
        };
        keys.push(listed(key.name(), key.kind(), &format!("{}{role}", key.help())));
    }
    for table in heat_tables() {
        let part = |part: &str, kind, help| listed(&format!("{}.{part}", table.name()), kind, help);
        keys.push(part("HEAT", Kind::OptionalNumber, "The row at that heat; none removes it."));
        keys.push(part("shift", Kind::Integer, "Moves the table's thresholds by this much heat."));
        if table.kind() == Kind::HeatChances {
            keys.push(part(
                "scale",
                Kind::Number,
                "Multiplies the table's chances, leaving -1 alone.",
            ));
        }
    }
    keys.push(listed(ALL_SHIFT, Kind::Integer, "Moves the thresholds of all six heat tables."));
    let mut own: Vec<_> = [
        plain("lance.NAME.", &CREW),
        plain("lance.NAME.", &DRAW),
        plain("weapon.NAME.", &WEAPON),
        plain("weapon.NAME.", &PART),
        plain("item.NAME.", &BIN),
        plain("item.NAME.", &PART),
        plain("item.NAME.", &CASE),
        plain("unit.NAME.", &UNIT),
        OTHERS.map(|(name, kind, help)| listed(name, kind, help)).to_vec(),
    ]
    .concat();
    own.sort_by_key(|key| crate::fields::head(&key.name).to_owned());
    [keys, plain("", &VENUE), own].concat()
}

fn plain<T>(prefix: &str, fields: &Fields<T>) -> Vec<Listed> {
    let listed = |field: &crate::fields::Field<T>| Listed {
        name: format!("{prefix}{}", field.name),
        kind: (field.shape)().kind(),
        help: match (field.shape)().choices() {
            [] => field.help.to_owned(),
            choices => format!("{} Of {}.", field.help, choices.join(", ")),
        },
    };
    fields.0.iter().map(listed).collect()
}
