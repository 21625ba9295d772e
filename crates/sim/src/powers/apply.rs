//! One use of a power: the rolls to hit, and what each of its changes does at once.

use lancesim_rules::fall::Clusters;
use lancesim_rules::power::{Aspect, AttackType, Attrib, Expression, Recipient, Spread, Strength};
use lancesim_rules::{Chance, Heat, Location, Stat, limits};

use super::Play;
use super::aim::PowerAim;
use super::change::Change;
use super::state::{Order, Source};
use crate::dice::Purpose;
use crate::duel::Arrival;
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// Metres between a pet and the point that it is called to, and between pets called together.
const PET_SPACING: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Everything,
    /// Only what holds while the power is on. The rest waits for its first pulse.
    Sustained,
}

pub(super) fn whole_heat(amount: f64) -> Heat {
    Heat(amount.clamp(-limits::AMOUNT, limits::AMOUNT).round() as i32)
}

impl<'a> Play<'_, 'a> {
    pub(super) fn cast(&mut self, source: Source<'a>, aim: PowerAim, reach: Reach) {
        let Source { caster, plan, .. } = source;
        let applies = |change: &&Change| reach == Reach::Everything || change.is_sustained;
        let mut hit = UnitSet::NONE;
        if reach == Reach::Everything || plan.changes.iter().any(|change| change.is_sustained) {
            for unit in self.in_area(caster, plan, aim) {
                if self.hits(source, unit) {
                    hit.insert(unit);
                }
            }
        }
        for change in plan.changes.iter().filter(applies) {
            let is_at_point = aim.unit.is_none() && matches!(change.attrib, Attrib::Spawn(_));
            let is_on_caster = change.recipient == Recipient::Caster || is_at_point;
            for unit in if is_on_caster { UnitSet::of(caster) } else { hit } {
                let (target, point) = if is_on_caster {
                    (aim.unit.unwrap_or(caster), aim.point)
                } else {
                    (unit, self.duel.unit(unit).position)
                };
                self.apply(source, change, unit, target, point);
            }
        }
    }

    fn hits(&mut self, Source { caster, plan, .. }: Source<'a>, unit: UnitId) -> bool {
        if (unit == caster && plan.is_accurate) || self.is_among(plan.auto_hit, caster, unit) {
            return true;
        }
        let defences = plan.attack_types.iter().filter(|&&kind| kind != AttackType::Toxic);
        let defence =
            defences.map(|&kind| self.total(unit, Attrib::Defence(kind))).reduce(f64::max);
        let accuracy = plan.accuracy.0 * self.strength(caster, plan, Strength::Accuracy);
        self.comes_up(accuracy - defence.unwrap_or(0.0), unit, |hit| {
            format!("is {} by {}", if hit { "hit" } else { "missed" }, plan.title)
        })
    }

    /// A certainty is not rolled.
    #[inline]
    fn comes_up(
        &mut self,
        chance: f64,
        unit: UnitId,
        outcome: impl FnOnce(bool) -> String,
    ) -> bool {
        if chance >= 1.0 || chance <= 0.0 {
            return chance >= 1.0;
        }
        let die = self.duel.dice.roll(Purpose::Power);
        let came_up = die.is_under(Chance(chance));
        self.tell(unit, |_| {
            let (roll, chance) = (die.fraction() * 100.0, chance * 100.0);
            format!("{} (rolled {roll:.1} against {chance:.0} %)", outcome(came_up))
        });
        came_up
    }

    /// `target` is whom its expressions mean by that.
    #[inline]
    fn apply(
        &mut self,
        source: Source<'a>,
        change: &'a Change,
        unit: UnitId,
        target: UnitId,
        point: Point,
    ) {
        let Source { caster, plan, keeper } = source;
        let allowed =
            change.requires.as_ref().is_none_or(|it| self.holds(it, plan, caster, target));
        // A condition without dice is watched for as long as the power is on.
        let is_watched = keeper.is_some()
            && change.is_sustained
            && target == unit
            && !change.requires.as_ref().is_some_and(Expression::is_random);
        if !allowed && !is_watched {
            return;
        }
        let chance = self.value(&change.chance, plan, caster, target);
        let outcome = |applies| {
            format!("{} an effect of {}", if applies { "gets" } else { "escapes" }, plan.title)
        };
        if !self.comes_up(chance, unit, outcome) {
            return;
        }
        let magnitude = self.value(&change.magnitude, plan, caster, target);
        if change.lasts || change.delay.0 > 0.0 || change.ticks.count > 1 {
            self.attach(source, change, magnitude, unit, allowed, is_watched);
        } else {
            self.happen(source, change, magnitude, unit, point);
        }
    }

    /// One tick of a one-off change.
    pub(super) fn happen(
        &mut self,
        source: Source<'a>,
        change: &Change,
        magnitude: f64,
        id: UnitId,
        point: Point,
    ) {
        let (caster, unit) = (source.caster, self.duel.unit(id));
        let added = |current: f64| match change.aspect {
            Aspect::Multiply => current * magnitude.max(-1.0),
            _ => magnitude,
        };
        let count = magnitude.round() as u32;
        match change.attrib {
            Attrib::Heat | Attrib::Instability | Attrib::Evasion if !unit.alive => {}
            Attrib::Heat => {
                let added = added(unit.heat.0.into());
                // A unit's size shields it from others' heat, but not from its own.
                let heat = match (added > 0.0, caster == id) {
                    (true, false) => {
                        whole_heat(added * unit.profile.stats.factor(Stat::IncomingHeat))
                    }
                    (true, true) => whole_heat(added * self.share_received(id, Attrib::Heat)),
                    (false, _) => whole_heat(added),
                };
                self.duel.add_heat(id, heat);
            }
            Attrib::Instability => {
                let added = added(unit.instability.into()) as f32;
                self.duel.add_instability(id, added, caster);
                if added < 0.0 {
                    self.tell(id, |play| {
                        format!("steadies to {:.0} instability", play.duel.unit(id).instability)
                    });
                }
            }
            Attrib::Evasion => {
                let added = added(unit.pips.into()) * self.share_received(id, Attrib::Evasion);
                self.duel.add_pips(id, added.round() as i32);
                if added > 0.0 {
                    self.tell(id, |play| format!("rises to {} evasion", play.duel.unit(id).pips));
                }
            }
            Attrib::Damage(spread) => self.damage(source, spread, magnitude, id),
            Attrib::ClearMode(_) => self.clear_mode(id, change.attrib),
            Attrib::Grant(index) => {
                let (plan, rounds) = (self.compiled.plan(index), change.duration_rounds);
                self.state.orders.push((id, Order::Grant { plan, rounds }));
            }
            Attrib::Revoke(index) => self.state.orders.push((id, Order::Revoke { index })),
            Attrib::DropToggles => self.drop_toggles(id, count),
            Attrib::Spawn(pet) => self.spawn(caster, pet, count, change.duration_rounds, point),
            Attrib::Stat(_)
            | Attrib::Weapons(_)
            | Attrib::Initiative
            | Attrib::Defence(_)
            | Attrib::Strength(_)
            | Attrib::SetMode(_) => unreachable!("a change that lasts has no ticks"),
        }
    }

    fn damage(
        &mut self,
        Source { caster, plan, .. }: Source<'a>,
        spread: Spread,
        magnitude: f64,
        id: UnitId,
    ) {
        let shares =
            plan.attack_types.iter().map(|&kind| self.share_received(id, Attrib::Defence(kind)));
        let amount = magnitude
            * self.strength(caster, plan, Strength::Damage)
            * shares.reduce(f64::min).unwrap_or(1.0);
        if amount <= 0.0 {
            return;
        }
        let hit = Clusters::new(amount.min(limits::AMOUNT), limits::AMOUNT);
        let is_struck = |location: Location| spread == Spread::Everywhere || location.is_leg();
        match spread {
            Spread::Rolled => self.duel.add_damage(id, hit, None, caster),
            Spread::At(location) => self.duel.add_damage(id, hit, Some(location), caster),
            Spread::Legs | Spread::Everywhere => {
                for &location in self.duel.unit(id).kind.locations() {
                    if is_struck(location) && self.duel.unit(id).structure[location] > 0.0 {
                        self.duel.add_damage(id, hit, Some(location), caster);
                    }
                }
            }
        }
    }

    fn spawn(&mut self, caster: UnitId, pet: usize, count: u32, rounds: Option<u32>, point: Point) {
        let unit = self.duel.unit(caster);
        let (lance, team, facing) = (unit.lance, unit.team, unit.facing);
        let pets = self.duel.matchup.powers.as_ref().map(|powers| &powers.pets[lance]);
        let member =
            pets.and_then(|pets| pets[pet]).expect("a lance has every pet within its reach");
        for place in 1..=count {
            let position = point + facing.left() * (place as f32 * PET_SPACING);
            let Some(id) = self.duel.spawn(Arrival { lance, member, team, position, facing })
            else {
                return self.overflow(caster, "units on the field");
            };
            self.enrol_arrivals();
            self.state[id].creator = Some(caster);
            if let Some(rounds) = rounds {
                // It first acts in the next round.
                let leaves = self.now() + 1 + rounds;
                self.state[id].leaves = leaves;
                self.state[id].wake_by(leaves);
            }
        }
    }
}
