//! Harm by place: area damage, the blasts of destroyed parts, and burning ground.

use lancesim_rules::{Area, Chance, Heat, Metres, Side, Special, Stat, System, area, heat};

use super::battlefield::Fire;
use super::damage::Damage;
use super::pending_damage::PendingDamage;
use super::{Circle, Duel, Unit};
use crate::compiled::{Amounts, OptionId};
use crate::dice::Purpose;
use crate::set::{LocationId, PartId, UnitSet};
use crate::{Cause, Counter, Event, Failure, Luck, Point, UnitId};

/// A location's damage from one weapon is dropped if it is less.
const LEAST_DAMAGE: f32 = 1.0;

/// Those of one volley, or of one blast.
pub(super) struct Bursts {
    pub(super) area: Area,
    /// At the middle of each.
    pub(super) amounts: Amounts,
    pub(super) places: Vec<Point>,
    pub(super) spared: UnitSet,
    /// The option whose statuses they leave.
    pub(super) option: Option<OptionId>,
    /// Those that have its statuses already, from a direct hit.
    pub(super) struck: UnitSet,
}

/// What some bursts do to one unit.
#[derive(Default)]
pub(super) struct Caught {
    /// From the front and the sides, then from behind.
    damage: [[f32; 8]; 2],
    heat: f32,
    instability: f32,
}

impl Duel<'_> {
    /// The share of an area's amounts that a unit takes at this distance from its middle.
    pub(crate) fn share_of_area(&self, area: &Area, unit: &Unit, distance: f32) -> f32 {
        let share = area::share(self.settings, area, unit.kind, Metres(distance.into()));
        (share * unit.profile.stats.factor(Stat::AreaDamageTaken)) as f32
    }

    /// Those whom the area damage of a unit's weapon leaves alone.
    pub(crate) fn spared_by(&self, id: UnitId, special: &Special) -> UnitSet {
        let Some(part) = &special.spares else { return UnitSet::NONE };
        let carries = |&friend: &UnitId| {
            self.unit(friend)
                .unit_type
                .unit
                .parts
                .iter()
                .any(|it| it.part.id.eq_ignore_ascii_case(part))
        };
        self.teams[self.unit(id).team].units.filter(carries).chain([id]).collect()
    }

    pub(super) fn caught_in(&self, source: UnitId, bursts: &Bursts) -> Vec<(UnitId, Caught)> {
        let catch = |id: UnitId| {
            let (unit, mut caught) = (self.unit(id), None::<Caught>);
            for &place in &bursts.places {
                let share = self.share_of_area(&bursts.area, unit, place.distance(unit.position));
                if share > 0.0 {
                    // A burst on the unit itself comes from where it was fired.
                    let from =
                        if place == unit.position { self.unit(source).position } else { place };
                    let amounts = Amounts::default().and(share, bursts.amounts);
                    self.add_area(
                        caught.get_or_insert_default(),
                        unit,
                        unit.side_facing(from),
                        amounts,
                    );
                }
            }
            Some((id, caught?))
        };
        (self.alive - bursts.spared).filter_map(catch).collect()
    }

    fn add_area(&self, caught: &mut Caught, unit: &Unit, side: Side, amounts: Amounts) {
        let damage = amounts.damage + amounts.heat * self.rules.heat_as_damage[unit.kind as usize];
        let totals = &mut caught.damage[usize::from(side == Side::Rear && unit.is_mech())];
        for (total, share) in
            totals.iter_mut().zip(area::spread(self.settings, &unit.unit_type.unit, side).0)
        {
            *total += damage * share;
        }
        caught.heat += amounts.heat;
        caught.instability += amounts.instability;
    }

    pub(super) fn deal_area(&mut self, pending: &mut PendingDamage, caught: &Caught) {
        if pending.death.is_some() {
            return;
        }
        let (id, victim) = (pending.victim, self.unit(pending.victim));
        let carried = caught.heat.into();
        pending.heat +=
            heat::of_hits(self.settings, &victim.profile.stats, victim.heat, carried) as f32;
        pending.instability += caught.instability * victim.instability_share();
        let sides = caught.damage.map(|all| all.map(|it| if it < LEAST_DAMAGE { 0.0 } else { it }));
        self.tell(|_| Event::CaughtInArea { unit: id, damage: sides.as_flattened().iter().sum() });
        for (by_location, from_behind) in sides.into_iter().zip([false, true]) {
            if self.settings.custom_ammo.area_crits {
                for (at, each) in (0..).map(LocationId).zip(by_location).filter(|it| it.1 > 0.0) {
                    self.deal_one(pending, at, each, from_behind);
                }
            } else if pending.death.is_none() {
                pending.removed += by_location.iter().sum::<f32>();
                self.deal(pending, &Damage { by_location, each: 0.0, from_behind, crits: None });
            }
        }
    }

    /// Rolls for each part with a blast that has been destroyed since. One blast can set off another.
    #[inline(never)]
    pub(super) fn set_off_blasts(&mut self) {
        while let Some((id, part)) = self.next_blast() {
            let unit = self.unit_mut(id);
            unit.gear.blown.push(part);
            let (of, places) = (unit.unit_type, vec![unit.position]);
            let Some(blast) = &of.unit.parts[part.index()].part.blast else { continue };
            // The stats that size it have gone with the part.
            let (chance, area) = area::of_blast(blast, &of.profile.stats);
            if !self.happens(id, Luck::Blast(part.index()), chance) {
                continue;
            }
            let amounts = Amounts::of_area(self.settings, &area);
            let bursts = Bursts {
                area,
                amounts,
                places,
                spared: UnitSet::of(id),
                option: None,
                struck: UnitSet::NONE,
            };
            for (victim, caught) in self.caught_in(id, &bursts) {
                let mut pending = self.begin_damage(victim, Cause::Surroundings, None);
                self.deal_area(&mut pending, &caught);
                self.settle(&mut pending);
            }
        }
    }

    fn next_blast(&self) -> Option<(UnitId, PartId)> {
        { self.carriers.blasts }.find_map(|id| {
            let unit = self.unit(id);
            let is_destroyed = |&&part: &&PartId| {
                let mounted = &unit.unit_type.unit.parts[part.index()];
                let is_engine = mounted.part.system == Some(System::Engine);
                !unit.parts.works(part)
                    || unit.structure[mounted.location] <= 0.0
                    || is_engine && unit.counts[Counter::Deaths(Failure::Engine)] > 0
            };
            let mut fresh =
                unit.unit_type.gear.blasts.iter().filter(|it| !unit.gear.blown.contains(it));
            Some((id, *fresh.find(is_destroyed)?))
        })
    }

    /// Rolls for a projectile that lands there. Returns whether the ground catches.
    pub(super) fn light_fire(&mut self, special: &Special, centre: Point) -> bool {
        let catches = special.lights_fires()
            && self.dice.roll(Purpose::Fire).is_under(Chance(special.fire_chance));
        if catches {
            self.field.add_fire(Fire {
                patch: Circle { centre, radius: area::fire_radius(special).0 as f32 },
                heat: Heat(special.fire_heat as i32),
                last_round: self.round + special.fire_rounds as u32 - 1,
            });
        }
        catches
    }

    /// For a unit that has ended its move on burning ground.
    #[cold]
    pub(super) fn burn(&mut self, id: UnitId, heat: Heat) {
        let (mut caught, mut pending) =
            (Caught::default(), self.begin_damage(id, Cause::Surroundings, None));
        self.tell(|_| Event::Burned { unit: id });
        if self.unit(id).is_mech() {
            return self.add_heat(id, heat);
        }
        let amounts = Amounts { heat: heat.0 as f32, ..Amounts::default() };
        self.add_area(&mut caught, self.unit(id), Side::Front, amounts);
        self.deal_area(&mut pending, &caught);
        self.settle(&mut pending);
    }
}
