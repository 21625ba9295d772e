//! PanicSystem: when a pilot tests, the score to beat, and what failing leads to.

use crate::outfit::Plating;
use crate::{
    Chance, Effect, Location, Named, Operation, Pilot, Settings, Stat, Stats, UnitKind, named_enum,
    rounding,
};

named_enum! {
    #[derive(Default)]
    pub enum Nerve {
        #[default]
        Confident = "confident",
        Unsettled = "unsettled",
        Stressed = "stressed",
        Panicked = "panicked",
    }
}

impl Nerve {
    pub fn effects(self, settings: &Settings) -> Vec<Effect> {
        let of = &settings.panic;
        let [aim, against] = match self {
            Self::Confident => [0, 0],
            Self::Unsettled => [of.unsettled_aim, 0],
            Self::Stressed => [of.stressed_aim, of.against_stressed],
            Self::Panicked => [of.panicked_aim, of.against_panicked],
        };
        [(Stat::Accuracy, aim), (Stat::ToHitThisUnit, against)]
            .map(|(stat, by)| Effect::on(stat, Operation::Add, by.into()))
            .into()
    }

    /// One step calmer, if the unit has this percent of its points left.
    pub fn recovered(self, settings: &Settings, percent_left: f64) -> Self {
        let is_sound =
            percent_left > settings.panic.critical_percent + 10.0 * f64::from(self as u8);
        Self::ALL[(self as usize).saturating_sub(usize::from(is_sound))]
    }
}

pub fn applies_to(settings: &Settings, kind: UnitKind) -> bool {
    settings.panic.enabled
        && (kind == UnitKind::Mech || kind == UnitKind::Vehicle && settings.panic.vehicles)
}

/// What a unit has left where damage frightens its pilot, which is everywhere but a mech's arms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    all: f32,
    structure: f32,
}

impl Points {
    pub fn of(kind: UnitKind, plating: &Plating) -> Self {
        let mut sum = Self::default();
        // Every kind of unit keeps its points in a mech's places, and has 0 in those that it lacks.
        for (place, of_mech) in Location::MECH.into_iter().enumerate() {
            if kind != UnitKind::Mech || !of_mech.is_arm() {
                let structure = plating.structure.0[place];
                sum.all =
                    sum.all + plating.armor.0[place] + plating.rear_armor.0[place] + structure;
                sum.structure += structure;
            }
        }
        sum
    }

    /// Whether the loss from these, which it had at its last failed test, calls for another.
    pub fn call_for_test(
        self,
        settings: &Settings,
        kind: UnitKind,
        now: Self,
        heat_taken: f64,
    ) -> bool {
        let (of, structure) = (&settings.panic, f64::from(self.structure - now.structure));
        let least =
            if kind == UnitKind::Mech { of.least_structure } else { of.least_vehicle_structure };
        let percent = f64::from((self.all - now.all) / self.all) * 100.0 + heat_taken * of.per_heat;
        structure > 0.0 && structure >= least || percent > of.least_percent
    }
}

/// Of all its armour and structure.
pub fn percent_left(now: &Plating, whole: &Plating) -> f64 {
    let total = |of: &Plating| {
        [of.armor, of.rear_armor, of.structure].iter().flat_map(|it| it.0).sum::<f32>()
    };
    f64::from(total(now) / total(whole)) * 100.0
}

/// All that goes into the score.
#[derive(Clone, Copy, Debug)]
pub struct Plight<'a> {
    pub kind: UnitKind,
    pub now: Plating,
    pub whole: &'a Plating,
    pub stats: &'a Stats,
    /// The share that is left. An unhurt pilot has 1 of this and of the next.
    pub health: f64,
    pub blood: f64,
    /// Blood lost in each activation.
    pub bleeding: f64,
    pub unsteady: bool,
    pub has_fallen: bool,
    pub weaponless: bool,
    pub overheated: bool,
    pub shut_down: bool,
    /// From the enemy, since its last failed test.
    pub heat_taken: f64,
    /// As a share.
    pub allies_lost: f64,
}

impl Plight<'_> {
    /// From 0 to 1. No armour counts for more than the structure behind it.
    fn damage_at(&self, at: Location) -> f64 {
        let (now, whole, at) = (&self.now, self.whole, at.index());
        if whole.structure.0[at] == 0.0 {
            return 0.0;
        }
        let structure = now.structure.0[at] / whole.structure.0[at];
        let (mut sum, mut count) = (structure, 1.0);
        for (now, whole) in [(&now.armor, &whole.armor), (&now.rear_armor, &whole.rear_armor)] {
            if whole.0[at] > 0.0 {
                (sum, count) = (sum + (now.0[at] / whole.0[at]).min(structure), count + 1.0);
            }
        }
        f64::from(1.0 - sum / count)
    }

    /// In percent.
    pub fn score(&self, settings: &Settings) -> f64 {
        let of = &settings.panic;
        let weight = |at: Location| match at {
            _ if self.kind != UnitKind::Mech => of.vehicle_location,
            Location::CenterTorso => of.center_torso,
            Location::Head => of.head,
            _ if at.is_torso() => of.side_torso,
            _ => of.leg * f64::from(at.is_leg()),
        };
        let damage: f64 =
            self.kind.locations().iter().map(|&at| weight(at) * self.damage_at(at)).sum();
        let shared =
            damage + f64::from(self.weaponless) * of.weaponless + self.allies_lost * of.alone;
        let skill =
            self.stats[Stat::Guts] * of.per_guts + self.stats[Stat::Tactics] * of.per_tactics;
        if self.kind != UnitKind::Mech {
            return shared - skill * of.vehicle_skill;
        }
        shared - skill
            + if self.health < 1.0 { self.health * of.health } else { 0.0 }
            + if self.blood < 1.0 { of.lost_blood / self.blood } else { 0.0 }
            + self.bleeding * of.per_bleeding
            + (f64::from(self.unsteady | self.has_fallen) + f64::from(self.has_fallen))
                * of.unsteady
            + self.heat_taken * of.per_heat
            + f64::from(self.overheated) * of.overheated
            + f64::from(self.shut_down) * of.shut_down
    }
}

/// A roll of 1 to this is compared with the score.
pub const SIDES: i32 = 99;

/// The least roll that passes the test.
pub fn needed(settings: &Settings, pilot: &Pilot, nerve: Nerve, score: f64) -> i32 {
    let of = &settings.panic;
    let factor = [1.0, of.unsettled_factor, of.stressed_factor, of.panicked_factor][nerve as usize];
    let bravery = of.brave * f64::from(of.tags_count && pilot.has("pilot_brave"));
    rounding::nearest(rounding::nearest(score - bravery) * factor) as i32
}

/// What becomes of a pilot who needed so much, and rolled less.
pub fn after_failing(
    settings: &Settings,
    plight: &Plight,
    nerve: Nerve,
    [needed, roll]: [i32; 2],
) -> Nerve {
    let of = &settings.panic;
    let is_dire = percent_left(&plight.now, plight.whole) <= of.critical_percent
        && f64::from(needed - roll) > of.critical_margin;
    match Nerve::ALL.get(nerve as usize + 1) {
        Some(&next) if roll > 1 && !is_dire && plight.kind == UnitKind::Mech => next,
        _ => Nerve::Panicked,
    }
}

/// That a pilot ejects who was in this state and has failed a test.
pub fn ejection(
    settings: &Settings,
    pilot: &Pilot,
    kind: UnitKind,
    nerve: Nerve,
    score: f64,
) -> Chance {
    let of = &settings.panic;
    if nerve < Nerve::Stressed || pilot.has("pilot_cannot_eject") {
        return Chance::NEVER;
    }
    let resist =
        if kind == UnitKind::Mech { of.ejection_resist } else { of.vehicle_ejection_resist };
    let loyalty = of.dependable * f64::from(of.tags_count && pilot.has("pilot_dependable"));
    let needed = rounding::nearest(score - resist - loyalty).min(of.most_ejection);
    Chance(((needed - 1.0) / f64::from(SIDES)).clamp(0.0, 1.0))
}
