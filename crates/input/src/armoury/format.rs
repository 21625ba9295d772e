//! The fields of `[weapon.NAME]`, `[item.NAME]` and `[unit.NAME]`. Each doc comment on a field is
//! its help, in editors and in `list keys`.
#![expect(dead_code, reason = "definitions are read key by key, so some types only give a schema")]

use lancesim_rules::{
    AmmoBin, Aura, Blast, Case, Drive, Explosion, Lasting, Location, Metres, Part, Probe, Ranges,
    Stat, Switch, ThroughArmor, Tons, Unit, UnitKind, Variation, Weapon, WeaponCategory,
    WeaponStat, WeightClass, limits,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::scenario::schema::{ByLabel, ByName, Or};
use crate::tree::Number;

/// Declares those fields of a larger type that keys set as they are.
macro_rules! plain_fields {
    (struct $Name:ident of $Whole:ty { $($(#[$meta:meta])* $field:ident: $Type:ty,)+ }) => {
        #[derive(Serialize, Deserialize, JsonSchema)]
        pub(super) struct $Name {
            $($(#[$meta])* $field: $Type,)+
        }

        impl $Name {
            pub(super) fn of(whole: &$Whole) -> Self {
                Self { $($field: whole.$field.clone(),)+ }
            }

            pub(super) fn store(self, whole: &mut $Whole) {
                $(whole.$field = self.$field;)+
            }
        }
    };
}

type Signed = Number<{ -limits::AMOUNT as i64 }, { limits::AMOUNT as i64 }>;
/// A stat takes a number, a truth value or a word.
type Stats = ByName<Stat, serde_json::Value>;

#[derive(JsonSchema)]
pub(crate) struct WeaponTable {
    /// Min, short, medium, long and max, in metres.
    ranges: Or<[Metres; 5], Ranges>,
    /// Critical hits through armour, under CustomAmmoCategories.
    through_armor: ThroughArmor,
    /// To-hit modifier that a hit puts on the target, as a PPC does. It is short for on_hit.add.SensorsImpaired.
    #[schemars(range(min = -100, max = 100))]
    impairs: i32,
    /// Its other ways to fire, each as what it changes.
    mode: ByLabel<Mode, VariationTable>,
    #[serde(flatten)]
    lists: HitLists,
    #[serde(flatten)]
    weapon: Weapon,
    #[serde(flatten)]
    part: PartTable,
}

#[derive(JsonSchema)]
pub(crate) struct ItemTable {
    /// The damage that each round left adds to the bin's explosion, or a table of its effects.
    per_round: Or<f64, Explosion>,
    /// What a bin's rounds change in the weapon that fires them.
    ammunition: VariationTable,
    #[serde(flatten)]
    bin: AmmoBin,
    #[serde(flatten)]
    part: PartTable,
}

#[derive(JsonSchema)]
struct PartTable {
    /// The weapon or item that a defined one starts from.
    base: String,
    #[serde(flatten)]
    plain: PlainPart,
    /// Its damage to structure when destroyed, as of a Gauss rifle, or a table of its effects.
    explosion: Or<f64, Explosion>,
    /// It stops an explosion at its location.
    case: Or<bool, Case>,
    #[serde(flatten)]
    effects: EffectsTable,
    /// Effects on the units around it. false takes them away.
    aura: Or<bool, AuraTable>,
    /// It is switched on and off. false takes the switch and its effects away.
    switch: Or<bool, SwitchTable>,
    /// It is an active probe.
    probe: Or<bool, Probe>,
    /// What it does to the units around when it is destroyed.
    blast: Or<bool, Blast>,
}

#[derive(JsonSchema)]
struct EffectsTable {
    /// Sets a stat of the unit that bears it.
    stats: Stats,
    /// Adds to a stat of the unit that bears it.
    add: Stats,
    /// Multiplies a stat of the unit that bears it.
    multiply: Stats,
    /// What it does to that unit's weapons.
    weapon_effects: Vec<WeaponEffect>,
}

#[derive(JsonSchema)]
struct Mode;

#[derive(JsonSchema)]
struct Tag;

#[derive(JsonSchema)]
struct VariationTable {
    #[serde(flatten)]
    plain: Variation,
    #[serde(flatten)]
    lists: HitLists,
}

#[derive(JsonSchema)]
struct HitLists {
    /// What a hit leaves on its target.
    on_hit: LastingTable,
    /// To-hit modifier against a unit with this tag.
    accuracy_by_tag: ByLabel<Tag, Signed>,
}

#[derive(JsonSchema)]
struct LastingTable {
    #[serde(flatten)]
    plain: Lasting,
    #[serde(flatten)]
    effects: EffectsTable,
}

#[derive(JsonSchema)]
struct AuraTable {
    #[serde(flatten)]
    plain: Aura,
    #[serde(flatten)]
    effects: EffectsTable,
}

#[derive(JsonSchema)]
struct SwitchTable {
    /// What holds while it is on, or with charges for a time after each use.
    on: LastingTable,
    /// What holds while it is off.
    off: EffectsTable,
    #[serde(flatten)]
    plain: Switch,
}

plain_fields!(struct PlainPart of Part {
    /// Critical slots that it fills.
    #[schemars(range(max = limits::SLOTS))]
    slots: u16,
    /// Critical hits that destroy it, where the usual number does not hold.
    #[schemars(range(min = 1, max = 100))]
    crits: Option<u8>,
    /// Heat that it sinks in an activation.
    dissipation: f64,
    /// The jump jets that it counts as.
    #[schemars(range(max = 100))]
    jump_jets: u8,
    #[schemars(skip)]
    explosion: Explosion,
    #[schemars(skip)]
    case: Option<Case>,
    #[schemars(skip)]
    probe: Option<Probe>,
    #[schemars(skip)]
    blast: Option<Blast>,
});

/// It has one of add, multiply and set. The rest select the weapons.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WeaponEffect {
    pub(super) stat: WeaponStat,
    pub(super) add: Option<Signed>,
    pub(super) multiply: Option<Signed>,
    pub(super) set: Option<Signed>,
    pub(super) category: Option<WeaponCategory>,
    /// Only weapons of this Type.
    pub(super) family: Option<String>,
    /// Only weapons of this WeaponSubType.
    pub(super) subtype: Option<String>,
    /// Only weapons that fire this.
    pub(super) ammo: Option<String>,
    pub(super) location: Option<Location>,
}

#[derive(JsonSchema)]
pub(crate) struct UnitTable {
    /// The unit that a defined one starts from.
    base: String,
    #[serde(flatten)]
    plain: PlainUnit,
    /// Armour; with no location, in every one.
    armor: Or<f64, ByName<Location, f64>>,
    /// Rear armour; with no location, on every torso.
    rear_armor: Or<f64, ByName<Location, f64>>,
    /// Structure; with no location, in every one.
    structure: Or<f64, ByName<Location, f64>>,
    /// Replaces what is mounted, but for a mech's internals.
    equipment: ByName<Location, Vec<String>>,
    /// Mounts more.
    extra_equipment: ByName<Location, Vec<String>>,
    /// Sets a stat, before its parts change it.
    stats: Stats,
}

plain_fields!(struct PlainUnit of Unit {
    /// Decides its locations and the rules that it follows.
    kind: UnitKind,
    /// Its weight, which also sets its class.
    #[schemars(range(min = 0.01))]
    tons: Tons,
    /// Decides its initiative.
    class: WeightClass,
    /// Tags, for draw and for a turret's tonnage.
    tags: Vec<String>,
    /// Decides what each kind of ground costs it.
    drive: Drive,
    /// Metres of a walk.
    walk: Metres,
    /// Metres of a vehicle's sprint. A mech's run comes from its walk.
    sprint: Metres,
    /// Metres of a jump, in place of what its jets give.
    jump: Option<Metres>,
    /// The size of its stability bar.
    #[schemars(range(min = 1))]
    stability: f64,
    /// All the heat that it sinks in an activation, in place of the sum of its sinks.
    dissipation: Option<f64>,
    /// It punches and swings with the left arm.
    punches_with_left_arm: bool,
});
