//! The fights of a whole pack, of which each duel draws one.

use std::sync::Arc;

use crate::{Candidate, Field, WeightClass, Weighted, named_enum};

/// The units of a lance that is not one of the pack's.
pub const LANCE_SIZE: usize = 4;
/// The heavier class's units in a bout. The lighter fields as many as weigh the same.
const BOUT_SIZE: usize = 3;
const MOST_IN_A_SIDE: usize = 16;
/// Half the step between the usual tonnages.
const TONS_APART: f64 = 2.5;
const TRIES: usize = 500;

/// The members that each of the two lances fields. Both lances list the same members.
pub type Rosters = [Vec<usize>; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    /// Each biome under each weather.
    pub fields: Weighted<Field>,
    /// Without any, the lances field their own rosters.
    pub sides: Option<Arc<Sides>>,
    pub bouts: Vec<Bout>,
}

#[derive(Debug, PartialEq)]
pub struct Sides {
    pub lances: Lances,
    /// By [`WeightClass`]: the mechs of a bout, if the class has any.
    pub classes: [Option<Weighted<Candidate>>; 4],
}

#[derive(Debug, PartialEq)]
pub enum Lances {
    /// The pack's own. Every difficulty is as likely as the next.
    Pack {
        difficulties: Vec<Difficulty>,
        /// The members that a slot can hold.
        pools: Vec<Weighted<usize>>,
    },
    EqualTons(Weighted<Candidate>),
    /// Each slot holds any of this many members, all equally often.
    Any(usize),
}

#[derive(Debug, PartialEq)]
pub struct Difficulty {
    pub level: u32,
    /// Each lance of each faction, as the pool of each slot.
    pub lances: Weighted<Vec<usize>>,
}

named_enum! {
    /// One weight class against a heavier one, at equal tonnage.
    pub enum Bout {
        LightMedium = "light_vs_medium",
        LightHeavy = "light_vs_heavy",
        LightAssault = "light_vs_assault",
        MediumHeavy = "medium_vs_heavy",
        MediumAssault = "medium_vs_assault",
        HeavyAssault = "heavy_vs_assault",
    }
}

impl Bout {
    /// The lighter first.
    pub fn classes(self) -> [WeightClass; 2] {
        use WeightClass::*;
        match self {
            Self::LightMedium => [Light, Medium],
            Self::LightHeavy => [Light, Heavy],
            Self::LightAssault => [Light, Assault],
            Self::MediumHeavy => [Medium, Heavy],
            Self::MediumAssault => [Medium, Assault],
            Self::HeavyAssault => [Heavy, Assault],
        }
    }
}

impl Lances {
    /// From numbers that are uniform in `0..1`. The pack's come with the index of their difficulty.
    pub fn draw(&self, mut uniform: impl FnMut() -> f64) -> (Rosters, Option<usize>) {
        let below = |count: usize, uniform: f64| (uniform * count as f64) as usize;
        match self {
            Self::Pack { difficulties, pools } => {
                let difficulty = below(difficulties.len(), uniform());
                // Both lances come first, so that a change to one leaves the other's dice alone.
                let lances = [(); 2].map(|()| difficulties[difficulty].lances.pick(uniform()));
                let mut slot = |&pool: &usize| *pools[pool].pick(uniform());
                (lances.map(|slots| slots.iter().map(&mut slot).collect()), Some(difficulty))
            }
            Self::EqualTons(pool) => {
                let matched = equal_tons([pool; 2], LANCE_SIZE, &mut uniform);
                let mirror = || [(); 2].map(|()| vec![pool.items()[0].member; LANCE_SIZE]);
                let mut rosters = matched.unwrap_or_else(mirror);
                rosters.rotate_left(below(2, uniform()));
                (rosters, None)
            }
            &Self::Any(count) => {
                let lance = |()| (0..LANCE_SIZE).map(|_| below(count, uniform())).collect();
                ([(); 2].map(lance), None)
            }
        }
    }

    /// Those of the pack's difficulties.
    pub fn levels(&self) -> Vec<u32> {
        let Self::Pack { difficulties, .. } = self else { return Vec::new() };
        difficulties.iter().map(|it| it.level).collect()
    }

    /// The most units that a lance fields, bouts aside.
    pub fn size(&self) -> usize {
        let Self::Pack { difficulties, .. } = self else { return LANCE_SIZE };
        difficulties.iter().flat_map(|it| it.lances.items()).map(Vec::len).max().unwrap_or(0)
    }
}

impl Sides {
    /// The lighter class's roster, then the heavier's. None if they cannot weigh the same.
    pub fn bout(&self, bout: Bout, uniform: impl FnMut() -> f64) -> Option<Rosters> {
        let [lighter, heavier] = bout.classes().map(|class| self.classes[class as usize].as_ref());
        equal_tons([lighter?, heavier?], BOUT_SIZE, uniform)
    }
}

/// The second side has `size` units, and the first as many as weigh the same.
fn equal_tons(
    [first, second]: [&Weighted<Candidate>; 2],
    size: usize,
    mut uniform: impl FnMut() -> f64,
) -> Option<Rosters> {
    (0..TRIES).find_map(|_| {
        let (mut rosters, mut lead) = (Rosters::default(), 0.0);
        for unit in (0..size).map(|_| second.pick(uniform())) {
            rosters[1].push(unit.member);
            lead += unit.tons.0;
        }
        while lead > TONS_APART && rosters[0].len() < MOST_IN_A_SIDE {
            let unit = first.pick(uniform());
            rosters[0].push(unit.member);
            lead -= unit.tons.0;
        }
        (lead.abs() <= TONS_APART && !rosters[0].is_empty()).then_some(rosters)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tons;

    /// Each member's index is its tonnage.
    fn pool(tons: &[usize]) -> Option<Weighted<Candidate>> {
        let unit = |&member: &usize| (Candidate { member, tons: Tons(member as f64) }, 1.0);
        Weighted::new(tons.iter().map(unit))
    }

    fn uniforms(seed: u32) -> impl FnMut() -> f64 {
        let mut state = seed;
        move || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(state) / 4_294_967_296.0
        }
    }

    #[test]
    fn the_sides_of_a_bout_weigh_the_same_or_there_is_no_bout() {
        let classes = [pool(&[20, 25, 35]), None, pool(&[70]), pool(&[80, 100])];
        let sides = Sides { lances: Lances::Any(1), classes };
        for seed in 0..200 {
            let [lights, assaults] = sides.bout(Bout::LightAssault, uniforms(seed)).unwrap();
            assert_eq!(lights.iter().sum::<usize>(), assaults.iter().sum::<usize>());
            assert!(assaults.len() == 3 && lights.iter().all(|&tons| tons < 40));
            // Only 80 + 100 + 100 is a multiple of 70.
            assert_eq!(sides.bout(Bout::HeavyAssault, uniforms(seed)).unwrap()[0], [70; 4]);
        }
        assert_eq!(sides.bout(Bout::LightMedium, uniforms(0)), None);
    }
}
