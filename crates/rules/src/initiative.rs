//! The phase in which a unit acts: by class in the base game, by tonnage under ExpandedInitiative,
//! and by a roll under SkillBasedInit. The lowest acts first.

use std::ops::RangeInclusive;

use crate::check::{Skill, table_modifier};
use crate::{Pilot, Settings, Stat, Stats, Tons, Unit, UnitKind, WeightClass, rounding};

const GAME_PHASES: i32 = 5;
/// The most tons of each of ExpandedInitiative's phases but the last.
const PHASE_TONS: [f64; 9] = [19.0, 25.0, 35.0, 45.0, 55.0, 65.0, 75.0, 90.0, 100.0];
/// SkillBasedInit's highest initiative, which is the first phase here.
const ROLLED_PHASES: i32 = 30;

/// Before any effect, roll or delay.
pub(crate) fn first_phase(settings: &Settings, unit: &Unit, pilot: &Pilot) -> i32 {
    let (phases, expanded) = (&settings.phases, &settings.expanded_initiative);
    let by_class = match unit.kind {
        _ if settings.skill_initiative.enabled => {
            return ROLLED_PHASES + 1 - initiative(settings, unit, pilot);
        }
        UnitKind::Turret if expanded.enabled => {
            return by_tag(
                unit,
                [
                    expanded.light_turret,
                    expanded.medium_turret,
                    expanded.heavy_turret,
                    expanded.other_turret,
                ],
            );
        }
        _ if expanded.enabled => {
            return 1 + PHASE_TONS.partition_point(|&most| most < unit.tons.0) as i32;
        }
        UnitKind::Mech => [phases.light, phases.medium, phases.heavy, phases.assault],
        UnitKind::Vehicle => [
            phases.light_vehicle,
            phases.medium_vehicle,
            phases.heavy_vehicle,
            phases.assault_vehicle,
        ],
        _ => {
            [phases.light_turret, phases.medium_turret, phases.heavy_turret, phases.assault_turret]
        }
    };
    by_class[unit.class as usize]
}

/// With its effects, before any roll or delay.
pub fn phase(settings: &Settings, stats: &Stats) -> i32 {
    let is_expanded = settings.expanded_initiative.enabled && !settings.skill_initiative.enabled;
    let phase = stats.whole(Stat::Phase);
    if is_expanded { phase.clamp(1, phases(settings)) } else { phase }
}

/// In a round. The game begins each of them, even those in which nobody acts.
pub fn phases(settings: &Settings) -> i32 {
    match (settings.skill_initiative.enabled, settings.expanded_initiative.enabled) {
        (true, _) => ROLLED_PHASES,
        (_, true) => PHASE_TONS.len() as i32 + 1,
        _ => GAME_PHASES,
    }
}

fn by_tag<T: Copy>(turret: &Unit, by_class: [T; 4]) -> T {
    by_class[turret.tagged_class().unwrap_or(WeightClass::Assault) as usize]
}

/// SkillBasedInit's, before its roll. The highest acts first.
fn initiative(settings: &Settings, unit: &Unit, pilot: &Pilot) -> i32 {
    let of = &settings.skill_initiative;
    let (tons, of_kind) = match unit.kind {
        UnitKind::Mech => (unit.tons.0, 0),
        UnitKind::Vehicle => (unit.tons.0, of.vehicle),
        _ => (
            by_tag(unit, [of.light_turret, of.medium_turret, of.heavy_turret, of.other_turret]),
            of.turret,
        ),
    };
    let tens = (tons / 10.0) as i32;
    let of_tags: f64 = of.by_tag.iter().filter(|row| pilot.has(&row.0)).map(|row| row.1).sum();
    let tactics = table_modifier(&settings.game.piloting_modifiers, pilot.tactics.into());
    let engine = unit.engine_rating.map_or(0, |rating| of_engine(rating / tons, tens));
    (if tens > 10 { 9 } else { 22 - tens }) + of_kind + tactics + engine + of_tags as i32
}

/// From -6 to 6, by how its rating for each ton compares with the usual for so many tens of tons.
fn of_engine(ratio: f64, tens: i32) -> i32 {
    let usual =
        [10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 4.0, 3.0, 3.0, 3.0, 2.0][tens.clamp(0, 11) as usize];
    let above = [1.2, 1.4, 1.7].into_iter().filter(|share| ratio >= rounding::up(usual * share));
    let below = [0.8, 0.6, 0.3].into_iter().filter(|share| ratio <= rounding::down(usual * share));
    2 * (above.count() as i32 - below.count() as i32)
}

/// The row for a skill in a table that goes by the skill table's modifier.
fn by_modifier(skill: Skill, rows: [[i32; 2]; 9]) -> [i32; 2] {
    rows[skill.modifier.clamp(0, 8) as usize]
}

/// Under SkillBasedInit, the phases by which each round's roll delays a unit.
pub fn roll(piloting: Skill) -> RangeInclusive<i32> {
    let [least, most] = by_modifier(
        piloting,
        [[3, 9], [2, 8], [1, 7], [0, 6], [0, 5], [0, 4], [0, 3], [0, 3], [0, 2]],
    );
    least..=most
}

/// Under SkillBasedInit, the phases by which being prone, shut down and on one leg delay a mech.
pub fn handicap(
    settings: &Settings,
    piloting: Skill,
    [prone, shut_down, crippled]: [bool; 3],
) -> i32 {
    let of = &settings.skill_initiative;
    let eased = |modifier: i32, least: i32| (-modifier - piloting.modifier).max(least);
    i32::from(prone) * eased(of.prone, 0)
        + i32::from(shut_down) * eased(of.shut_down, 0)
        + i32::from(crippled) * eased(of.crippled, 1)
}

/// Under SkillBasedInit, the phases by which a new injury delays a pilot who now has so many.
/// Each later round costs half of such a roll.
pub fn after_injury(guts: Skill, injuries: i32) -> RangeInclusive<i32> {
    let [least, most] =
        by_modifier(guts, [[5, 7], [4, 6], [3, 6], [3, 5], [2, 5], [1, 4], [1, 3], [1, 3], [1, 2]]);
    least + injuries..=most + injuries
}

/// Under SkillBasedInit, the phases by which a blow delays its target.
pub fn after_blow(attacker: (Tons, Skill), target: (Tons, Skill)) -> i32 {
    let weight = |(tons, guts): (Tons, Skill)| rounding::up(tons.0 / 5.0) as i32 + guts.modifier;
    (weight(attacker) - weight(target) - target.1.modifier).max(1)
}

/// Under SkillBasedInit, the nearest phase that there is.
pub fn within_rolled_phases(phase: i32) -> i32 {
    phase.clamp(1, ROLLED_PHASES)
}
