//! A unit's guns in groups that fire at the same odds, and the threat and the ranges that follow.

use super::summary::UnitState;
use super::weights::AiWeights;
use super::worth::uptime;
use crate::compiled::{Amounts, FiringOption, OptionId, Profile};
use lancesim_rules::Settings;

/// How far inside the end of a band a unit aims to stand.
const MARGIN: f32 = 20.0;
/// Of two ranges that do equal damage, the further is safer.
const WORTH_OF_A_METRE: f32 = 0.0005;
/// By band: about the share of damage that is left after its modifier.
const SHARE_BY_BAND: [f32; 5] = [0.3, 1.0, 1.0, 0.6, 0.6];
/// A gun that reaches further than this counts toward the threat at long range.
const LONG_REACH: f32 = 350.0;
/// About the share of an area's amounts that reaches the target, over hits and misses.
const SHARE_OF_AREA: f32 = 0.9;

/// Guns that fire at the same odds, or one gun in one of its ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battery {
    /// That of its first gun.
    pub(super) option: OptionId,
    /// What they do to their target in an activation, if every shot hits.
    pub(super) hits: Amounts,
    pub(super) heat: f32,
    /// It is another way to fire the gun of the battery before it, with other odds.
    pub(super) is_alternative: bool,
    /// Its gun has no alternatives and is not resting, so that others can join it.
    is_open: bool,
}

impl Battery {
    fn new(settings: &Settings, (of, profile, parts): UnitState, id: OptionId) -> Self {
        let (option, special) = (profile.option(id), of.special(id));
        let mut each = option.hit.amounts();
        if let Some(area) = special.bursts_over().filter(|_| !option.is_simple) {
            let (direct, around) = option.hit.and_area(settings, &area);
            each = direct.map(|it| it.amounts()).unwrap_or_default().and(SHARE_OF_AREA, around);
        }
        let uptime = uptime(profile, special, option, AiWeights::REST);
        Self {
            option: id,
            hits: Amounts::default().and((option.shots * option.rolls) as f32 * uptime, each),
            heat: option.heat as f32 * uptime,
            is_alternative: false,
            is_open: !parts.resting_guns.contains(option.gun),
        }
    }

    /// About the damage that it does from that range.
    pub(super) fn damage_at(&self, option: &FiringOption, range: f32) -> f32 {
        let reaches = (option.forbidden_range..option.reach).contains(&range);
        f32::from(reaches) * self.hits.damage * SHARE_BY_BAND[option.band(range)]
    }

    /// Of one gun's ways, the first is that which does most, and further off.
    fn rank(&self, option: &FiringOption) -> f32 {
        (self.hits.damage + self.hits.heat)
            * (option.band_ends[2] - option.forbidden_range + LONG_REACH)
    }
}

/// Fills `batteries`, with those that do most for their heat first, and calls `each_gun` with each
/// gun's ways. `options` are those that the unit would fire, in the order of their guns.
pub(super) fn gather(
    settings: &Settings,
    state: UnitState,
    options: impl Iterator<Item = OptionId>,
    batteries: &mut Vec<Battery>,
    mut each_gun: impl FnMut(&[Battery]),
) {
    let option = |it: &Battery| state.1.option(it.option);
    let (mut options, mut alternatives) = (options.peekable(), Vec::new());
    batteries.clear();
    while let Some(first) = options.next() {
        let start = batteries.len();
        batteries.push(Battery::new(settings, state, first));
        let gun = option(&batteries[start]).gun;
        while let Some(id) = options.next_if(|&id| state.1.option(id).gun == gun) {
            let way = Battery::new(settings, state, id);
            match batteries[start..].iter_mut().find(|it| has_same_odds(option(it), option(&way))) {
                Some(like) if way.rank(option(&way)) > like.rank(option(like)) => *like = way,
                Some(_) => {}
                None => batteries.push(way),
            }
        }
        batteries[start..].sort_by(|a, b| b.rank(option(b)).total_cmp(&a.rank(option(a))));
        each_gun(&batteries[start..]);
        batteries[start].is_open &= batteries.len() == start + 1;
        alternatives
            .extend(batteries.drain(start + 1..).map(|it| Battery { is_alternative: true, ..it }));
        let own = batteries[start];
        // A gun that is worse for firing twice running has odds of its own.
        let takes_it = |it: &&mut Battery| {
            it.is_open
                && own.is_open
                && has_same_odds(option(it), option(&own))
                && option(it).aim.refire == 0
        };
        if let Some(joined) = batteries[..start].iter_mut().find(takes_it) {
            (joined.hits, joined.heat) = (joined.hits.and(1.0, own.hits), joined.heat + own.heat);
            batteries.pop();
        }
    }
    let heat_for_damage = |it: &Battery| it.heat / (it.hits.damage + it.hits.heat + 0.001);
    batteries.sort_by(|a, b| heat_for_damage(a).total_cmp(&heat_for_damage(b)));
    for other in alternatives {
        let first = batteries.iter().position(|it| option(it).gun == option(&other).gun);
        batteries.insert(first.map_or(0, |first| first + 1), other);
    }
}

/// Each battery, with its alternatives.
#[inline]
pub(super) fn with_alternatives(batteries: &[Battery]) -> impl Iterator<Item = &[Battery]> {
    batteries.chunk_by(|_, next| next.is_alternative)
}

fn has_same_odds(one: &FiringOption, other: &FiringOption) -> bool {
    let odds = |it: &FiringOption| {
        (it.reach, it.forbidden_range, it.band_ends, it.aim, it.category, it.indirect)
    };
    odds(one) == odds(other)
}

/// A threat that is whole up to some distance, and then falls evenly to nothing at `end`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Falloff {
    pub(super) whole: f32,
    pub(super) end: f32,
    /// What it loses with each metre.
    pub(super) slope: f32,
}

impl Falloff {
    #[inline]
    pub(super) fn at(&self, distance: f32) -> f32 {
        let left = (self.end - distance) * self.slope;
        if left < 0.0 {
            0.0
        } else if left < self.whole {
            left
        } else {
            self.whole
        }
    }
}

pub(super) struct Guns<'g> {
    pub(super) batteries: &'g [Battery],
    pub(super) profile: &'g Profile<'g>,
    /// The heat that they can make, round after round.
    pub(super) affordable: f32,
}

impl Guns<'_> {
    /// A gun with a choice counts as its first way, with the reach of its longest.
    pub(super) fn threat(&self, walk: f32) -> [Falloff; 2] {
        let (mut sums, mut heat) = ([[0.0; 3]; 2], 0.0);
        for ways in with_alternatives(self.batteries) {
            let (battery, option) = (&ways[0], self.profile.option(ways[0].option));
            let longest =
                ways.iter().map(|it| self.profile.option(it.option).reach).fold(0.0, f32::max);
            let [damage, long_range, reach] = &mut sums[usize::from(longest > LONG_REACH)];
            *damage += battery.hits.damage;
            *long_range += battery.hits.damage * option.band_ends[2];
            *reach += battery.hits.damage * longest;
            heat += battery.heat;
        }
        sums.map(|[damage, long_range, reach]| {
            let whole = damage * self.affordable / heat.max(self.affordable);
            let [start, end] = [long_range, reach].map(|sum| sum / damage.max(0.001) + walk);
            Falloff { whole, end: end + MARGIN, slope: whole / (end + MARGIN - start) }
        })
    }

    /// Tries the end of each battery's best band. A unit with no gun left does best in melee.
    pub(super) fn ranges(&self, melee_distance: f32) -> [f32; 2] {
        let (mut best, mut most, mut furthest) = (melee_distance, 0.0, melee_distance);
        for tried in self.batteries {
            let range =
                (self.profile.option(tried.option).band_ends[2] - MARGIN).max(melee_distance);
            let (mut damage, mut heat) = (0.0, 0.0);
            for ways in with_alternatives(self.batteries) {
                let each = ways
                    .iter()
                    .map(|it| (it.damage_at(self.profile.option(it.option), range), it.heat));
                let own = each.fold((0.0, 0.0), |best, it| if it.0 > best.0 { it } else { best });
                (damage, heat) = (damage + own.0, heat + own.1);
            }
            let worth = damage / f32::max(heat, self.affordable) * (1.0 + range * WORTH_OF_A_METRE);
            if worth > most {
                (best, most) = (range, worth);
            }
            furthest = furthest.max(range);
        }
        [best, furthest]
    }
}
