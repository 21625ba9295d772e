//! Who is on the field, where they start, and whom they fight.

use arrayvec::ArrayVec;
use lancesim_rules::{Ground, Roster, UnitKind, limits};

use super::{Arrival, Duel, NOBODY_ACTS, Unit};
use crate::dice::Purpose;
use crate::set::UnitSet;
use crate::{Event, Point, UnitId};

/// Metres between neighbours in a line.
const SPACING: f32 = 40.0;

/// A multiple of every number of teams, so that each is as likely to open.
const OPENERS: usize = 840;

/// The direction from the middle to each team's line, by the number of teams.
/// They are written out because sines differ between platforms.
fn bearing(team: usize, teams: usize) -> Point {
    const COSINES_AND_SINES: [(f32, f32); limits::TEAMS + 1] = [
        (1.0, 0.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (-0.5, 0.866_025_4),
        (0.0, 1.0),
        (0.309_017, 0.951_056_5),
        (0.5, 0.866_025_4),
        (0.623_489_8, 0.781_831_5),
        (std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2),
    ];
    let (cosine, sine) = COSINES_AND_SINES[teams];
    (0..team).fold(Point { x: -1.0, y: 0.0 }, |direction, _| {
        direction * cosine + direction.left() * sine
    })
}

/// A lance's part of its team's line. A long line folds into ranks.
pub(crate) struct Line {
    lance: usize,
    /// The place of its first unit.
    first: usize,
    width: usize,
    /// From the middle of the field to the front rank.
    depth: f32,
    outward: Point,
}

impl Line {
    /// Where the lance's unit would stand and face.
    fn place(&self, slot: usize) -> (Point, Point) {
        let (place, width) = (self.first + slot, self.width);
        let (rank, file) = if place < width { (0, place) } else { (place / width, place % width) };
        let depth = self.depth + rank as f32 * SPACING;
        let along = (file as f32 - (width - 1) as f32 / 2.0) * SPACING;
        (self.outward * depth + self.outward.left() * along, self.outward * -1.0)
    }
}

impl Duel<'_> {
    pub(super) fn clear_roster(&mut self) {
        self.opener = self.dice.roll(Purpose::Setup).pick(OPENERS) as u32;
        self.units.clear();
        self.arrivals.fill(0);
        self.alive = UnitSet::NONE;
        self.contested = false;
        for (number, team) in self.teams.iter_mut().enumerate().take(self.matchup.teams.len()) {
            (team.units, team.foes, team.fighters) = Default::default();
            (team.hostile_to, team.streak) = (!(1 << number), 0.0);
        }
    }

    /// The members that a lance fields in this duel. For deployment only, as it re-keys the dice.
    fn roster(&mut self, lance: usize) -> ArrayVec<usize, { limits::UNITS }> {
        match &self.matchup.lances[lance].roster {
            Roster::Listed(members) => members.iter().copied().collect(),
            Roster::Population(_) => {
                self.rosters.iter().flat_map(|it| &it[lance]).copied().collect()
            }
            Roster::Drawn(draw) => {
                self.dice.begin_turn(0, lance as u32);
                let roster = draw.pick(|| self.dice.roll(Purpose::Roster).fraction()).collect();
                self.dice.begin_turn(0, NOBODY_ACTS - 1 - lance as u32);
                roster
            }
        }
    }

    /// Where a lance stands when its team lines up.
    pub(crate) fn line_of(&self, lance: usize) -> Line {
        let matchup = self.matchup;
        let team = matchup.lances[lance].team;
        let size = |lance: usize| match &self.rosters {
            Some(rosters) => rosters[lance].len(),
            None => matchup.lances[lance].roster.size(),
        };
        let sizes = |end: usize| -> usize {
            (0..end).filter(|&other| matchup.lances[other].team == team).map(size).sum()
        };
        let widest = (2.0 * self.field.corner.x.min(self.field.corner.y) / SPACING) as usize + 1;
        // An encounter can name teams that field nobody.
        let fields = |other: &usize| {
            *other == team
                || matchup
                    .lances
                    .iter()
                    .any(|lance| lance.team == *other && lance.roster.size() > 0)
        };
        Line {
            lance,
            first: sizes(lance),
            width: sizes(matchup.lances.len()).clamp(1, widest),
            depth: self.field.starting_distance / 2.0,
            outward: bearing(
                (0..team).filter(fields).count(),
                (0..matchup.teams.len()).filter(fields).count(),
            ),
        }
    }

    /// Where the unit with this place in a line starts, and faces.
    pub(crate) fn start_in(&self, line: &Line, slot: usize) -> (Point, Point) {
        let (place, facing) = line.place(slot);
        (self.field.scatter(place, &self.dice, (line.lance * limits::UNITS + slot) as u32), facing)
    }

    pub(crate) fn line_up(&mut self) {
        for (lance, listed) in self.matchup.lances.iter().enumerate() {
            let line = self.line_of(lance);
            for (slot, &member) in self.roster(lance).iter().enumerate() {
                let (position, facing) = self.start_in(&line, slot);
                self.arrive(Arrival { lance, member, team: listed.team, position, facing });
            }
        }
        self.find_foes();
    }

    /// Puts a unit on the field, unless it is full. One that arrives during a round acts from the next.
    pub(crate) fn spawn(&mut self, arrival: Arrival) -> Option<UnitId> {
        let id = self.arrive(arrival);
        self.find_foes();
        id
    }

    /// [`Self::spawn`], but for finding everyone's foes.
    fn arrive(&mut self, mut arrival: Arrival) -> Option<UnitId> {
        let id = (self.units.len() < limits::UNITS).then_some(UnitId(self.units.len() as u8))?;
        let dice_key = (arrival.lance * limits::UNITS) as u32 + self.arrivals[arrival.lance];
        self.arrivals[arrival.lance] += 1;
        arrival.position = arrival.position.within(self.field.corner);
        let member = &self.compiled.members[arrival.lance][arrival.member];
        let open = self.field.ground(Ground::Open);
        // Unlike `push`, this builds the unit where it is to stay.
        self.units.extend(std::iter::once_with(|| Unit::new(member, arrival, dice_key, open)));
        self.stand_on(id, self.field.ground_at(arrival.position));
        self.enlist(id);
        self.protect_arrival(id);
        self.start_gear(id);
        self.tell(move |_| Event::Arrived { unit: id });
        Some(id)
    }

    /// IRTweaks' spawn protection, which lasts until the unit acts.
    #[inline]
    fn protect_arrival(&mut self, id: UnitId) {
        let of = &self.settings.tweaks;
        if of.enabled
            && of.spawn_protection
            && (self.round == 0 || of.protects_reinforcements)
            && matches!(self.unit(id).kind, UnitKind::Mech | UnitKind::Vehicle)
        {
            self.unit_mut(id).pips = of.spawn_pips;
            if of.spawn_braced {
                self.take_guard(id);
            }
        }
    }

    /// Leaves [`Self::find_foes`] to its caller, who may have more to enlist.
    pub(super) fn enlist(&mut self, id: UnitId) {
        let (team, fights) = self.allegiance(id);
        self.alive.insert(id);
        self.teams[team].units.insert(id);
        self.teams[team].fighters += u32::from(fights);
    }

    pub(super) fn discharge(&mut self, id: UnitId) {
        let (team, fights) = self.allegiance(id);
        self.alive.remove(id);
        self.teams[team].units.remove(id);
        self.teams[team].fighters -= u32::from(fights);
        self.find_foes();
    }

    fn allegiance(&self, id: UnitId) -> (usize, bool) {
        let unit = self.unit(id);
        (unit.team, unit.kind != UnitKind::Building)
    }

    pub(crate) fn set_hostile(&mut self, one: usize, other: usize, hostile: bool) {
        for (team, foe) in [(one, other), (other, one)] {
            let bits = &mut self.teams[team].hostile_to;
            *bits = *bits & !(1 << foe) | u8::from(hostile && one != other) << foe;
        }
        self.find_foes();
    }

    pub(crate) fn is_hostile(&self, team: usize, other: usize) -> bool {
        self.teams[team].hostile_to >> other & 1 == 1
    }

    pub(super) fn find_foes(&mut self) {
        let teams = &mut self.teams[..self.matchup.teams.len()];
        self.contested = false;
        for team in 0..teams.len() {
            let hostile = (0..teams.len()).filter(|other| teams[team].hostile_to >> other & 1 == 1);
            let foes = hostile.fold(UnitSet::NONE, |foes, other| foes | teams[other].units);
            teams[team].foes = foes;
            self.contested |= !foes.is_empty() && !teams[team].units.is_empty();
        }
    }
}
