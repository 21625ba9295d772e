//! The units of an encounter: their arrival, their tags and their teams.

use lancesim_rules::encounter::{Kind, Message, ObjectId, Offset, Spawner, Tags};
use lancesim_rules::{Roster, UnitKind, limits};
use rand::Rng;

use super::Runtime;
use super::cascade::{News, Topic};
use crate::dice::Die;
use crate::duel::{Arrival, Circle, Duel, Happening, Occurrence};
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// The cosine and sine of the golden angle, which spreads any number of buildings evenly.
const BUILDING_TURN: (f32, f32) = (-0.737_368_9, 0.675_490_3);

#[derive(Clone, Copy)]
struct UnitTags {
    /// Those that it keeps when it changes team.
    own: Tags,
    all: Tags,
    team: usize,
}

/// Every unit that has arrived. The dead keep their tags, since objectives count them.
pub(super) struct Forces {
    /// By [`UnitId`].
    tags: Vec<UnitTags>,
    pub(super) dead: UnitSet,
    pub(super) buildings: UnitSet,
    /// As last seen.
    alive: UnitSet,
    /// How many of the duel's it has heard.
    happenings: usize,
}

impl Forces {
    pub(super) fn new() -> Self {
        Self::with_room(Vec::with_capacity(limits::UNITS))
    }

    fn with_room(tags: Vec<UnitTags>) -> Self {
        let none = UnitSet::NONE;
        Self { tags, dead: none, buildings: none, alive: none, happenings: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.tags.clear();
        *self = Self::with_room(std::mem::take(&mut self.tags));
    }

    pub(super) fn tags(&self, unit: UnitId) -> Tags {
        self.tags[unit.index()].all
    }

    pub(super) fn with(&self, tags: Tags) -> UnitSet {
        self.matching(|of_unit| of_unit.all.has_all(tags))
    }

    pub(super) fn with_any(&self, tags: Tags) -> UnitSet {
        self.matching(|of_unit| of_unit.all.has_any(tags))
    }

    pub(super) fn of_teams(&self, is_meant: impl Fn(usize) -> bool) -> UnitSet {
        self.matching(|of_unit| is_meant(of_unit.team))
    }

    fn matching(&self, fits: impl Fn(&UnitTags) -> bool) -> UnitSet {
        let fitting = (0..).zip(&self.tags).filter(|(_, of_unit)| fits(of_unit));
        UnitSet::from_iter(fitting.map(|(index, _)| UnitId(index)))
    }

    pub(super) fn add_tags(&mut self, units: UnitSet, tags: Tags) {
        for unit in units {
            let of_unit = &mut self.tags[unit.index()];
            (of_unit.own, of_unit.all) = (of_unit.own | tags, of_unit.all | tags);
        }
    }
}

fn point(offset: Offset) -> Point {
    Point { x: offset.x as f32, y: offset.y as f32 }
}

impl Runtime<'_> {
    /// Takes in the units that have arrived, by whatever means.
    fn enrol(&mut self, duel: &Duel) {
        for (index, unit) in duel.units.iter().enumerate().skip(self.forces.tags.len()) {
            let own = self.compiled.member_tags[unit.lance][unit.member];
            let all = own | self.encounter.teams[unit.team].tags;
            self.forces.tags.push(UnitTags { own, all, team: unit.team });
            if unit.kind == UnitKind::Building {
                self.forces.buildings.insert(UnitId(index as u8));
            }
        }
    }

    pub(super) fn hear_happenings(&mut self, duel: &Duel) {
        self.enrol(duel);
        self.state.changed |= std::mem::replace(&mut self.forces.alive, duel.alive) != duel.alive;
        let heard = std::mem::replace(&mut self.forces.happenings, duel.happenings.len());
        for &Happening { unit, what } in &duel.happenings[heard..] {
            let about = |message| News { message, topic: Topic::Unit(unit) };
            self.announce(about(match what {
                Occurrence::Death { .. } => Message::UnitDestroyed,
                Occurrence::Shutdown => Message::Shutdown,
                Occurrence::Knockdown => Message::Knockdown,
                Occurrence::AmmoExplosion => Message::AmmoExplosion,
            }));
            if let Occurrence::Death { .. } = what {
                self.forces.dead.insert(unit);
                let mut lances = self.compiled.spawners.iter().map(|id| self.objects[id.0].units);
                if lances.any(|units| units.contains(unit) && (units - self.forces.dead).is_empty())
                {
                    self.announce(about(Message::LanceDestroyed));
                }
            }
        }
    }

    /// Raises the message of first contact if it is due, and says whether it was.
    pub(super) fn notice_contact(&mut self, duel: &Duel) -> bool {
        let is_due = !self.state.made_contact && duel.last_standing().is_none();
        if is_due {
            self.state.made_contact = true;
            self.announce(News::of(Message::FirstContact));
        }
        is_due
    }

    pub(super) fn bring_in(&mut self, duel: &mut Duel, id: ObjectId, spawner: &Spawner) {
        if std::mem::replace(&mut self.objects[id.0].spent, true) {
            return;
        }
        let (lances, team) = (&self.matchup.lances, self.objects[id.0].team);
        let (pose, mut units) = (self.objects[id.0].pose, UnitSet::NONE);
        // One lance can serve spawners on both sides, and each lines up with its own.
        let side = self.encounter.teams[team].side;
        let mut lines = [spawner.lance].into_iter().chain(0..lances.len());
        let line = lines.find(|&lance| Some(lances[lance].team) == side).unwrap_or(spawner.lance);
        if duel.round > 0 {
            let team = &self.matchup.teams[team];
            duel.remark(None, || format!("{} arrives, for {team}.", self.encounter[id].name));
        }
        let mut place = |((slot, &local), member): ((usize, &Offset), usize)| {
            let (position, facing) = match pose {
                Some(pose) => (point(pose.to_field(local)), point(pose.facing)),
                None => duel.start_in(&duel.line_of(line), slot),
            };
            units |= UnitSet::from_iter(duel.spawn(Arrival {
                lance: spawner.lance,
                member,
                team,
                position,
                facing,
            }));
        };
        let points = spawner.points.iter().enumerate();
        match &lances[spawner.lance].roster {
            Roster::Listed(members) => points.zip(members.iter().copied()).for_each(&mut place),
            Roster::Population(_) => unreachable!("a population has no encounter"),
            Roster::Drawn(draw) => {
                // A script is picked from at least once, so turn 0 is free for the spawners.
                let mut luck = self.luck(id.0, 0);
                points.zip(draw.pick(|| Die(luck.next_u32()).fraction())).for_each(&mut place);
            }
        }
        self.enrol(duel);
        self.forces.add_tags(units, spawner.tags);
        self.objects[id.0].units = units;
        if let Some(first) = units.next() {
            self.announce(News { message: Message::LanceSpawned, topic: Topic::Unit(first) });
        }
    }

    pub(super) fn change_team(&mut self, duel: &mut Duel, units: UnitSet, team: usize) {
        for unit in units & duel.alive & self.forces.of_teams(|old| old != team) {
            let of_unit = &mut self.forces.tags[unit.index()];
            (of_unit.team, of_unit.all) = (team, of_unit.own | self.encounter.teams[team].tags);
            duel.set_team(unit, team);
            duel.remark(Some(unit), || format!("joins {}.", self.matchup.teams[team]));
        }
    }

    pub(super) fn circle(&self, region: ObjectId) -> Circle {
        let centre = self.objects[region.0].pose.map_or(Point::default(), |pose| point(pose.at));
        let radius =
            if let Kind::Region { radius } = self.encounter[region].kind { radius.0 } else { 0.0 };
        Circle { centre, radius: radius as f32 }
    }

    /// Those of `units` that stand alive in a region.
    pub(super) fn inside(&self, duel: &Duel, region: ObjectId, units: UnitSet) -> UnitSet {
        let Circle { centre, radius } = self.circle(region);
        UnitSet::from_iter(
            (units & duel.alive)
                .filter(|&unit| duel.unit(unit).position.distance(centre) <= radius),
        )
    }

    /// Puts up buildings halfway out from a region's middle. With a count of 0, those that are
    /// there already will do.
    pub(super) fn buildings_in(
        &mut self,
        duel: &mut Duel,
        region: ObjectId,
        count: u32,
        team: usize,
    ) -> UnitSet {
        let standing = self.inside(duel, region, self.forces.buildings);
        let lance = self.encounter.buildings.filter(|_| count > 0 || standing.is_empty());
        let Some(lance) = lance else { return standing };
        let (Circle { centre, radius }, (cosine, sine)) = (self.circle(region), BUILDING_TURN);
        let turn = |outward: &Point| Some(*outward * cosine + outward.left() * sine);
        let directions = std::iter::successors(Some(Point { x: 1.0, y: 0.0 }), turn);
        let directions = directions.skip(standing.count()).take(count.max(1) as usize);
        let built = UnitSet::from_iter(directions.filter_map(|outward| {
            let position = centre + outward * (radius / 2.0);
            duel.spawn(Arrival { lance, member: 0, team, position, facing: outward })
        }));
        self.enrol(duel);
        built
    }
}
