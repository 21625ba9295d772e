//! The units of an encounter: their arrival, their tags and their teams.

use lancesim_rules::encounter::{Kind, Message, ObjectId, Offset, Spawner, Tags};
use lancesim_rules::{Roster, UnitKind, limits};
use rand::Rng;

use super::Runtime;
use super::cascade::{News, Subject};
use crate::dice::{Dice, Die};
use crate::duel::{Duel, Happening, Occurrence, Post};
use crate::observer::Observer;
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// The cosine and sine of the golden angle, which spreads any number of buildings evenly.
const BUILDING_TURN: (f32, f32) = (-0.737_368_9, 0.675_490_3);

#[derive(Clone, Copy)]
struct Badge {
    /// Those that it keeps when it changes team.
    own: Tags,
    all: Tags,
    team: usize,
}

/// Every unit that has arrived. The dead keep their tags, since objectives count them.
pub(super) struct Forces {
    /// By [`UnitId`].
    badges: Vec<Badge>,
    pub(super) dead: UnitSet,
    pub(super) buildings: UnitSet,
    /// As last seen, as is the next.
    alive: UnitSet,
    happenings: usize,
}

impl Forces {
    pub(super) fn new() -> Self {
        Self::with_room(Vec::with_capacity(limits::UNITS))
    }

    fn with_room(badges: Vec<Badge>) -> Self {
        let none = UnitSet::default();
        Self { badges, dead: none, buildings: none, alive: none, happenings: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.badges.clear();
        *self = Self::with_room(std::mem::take(&mut self.badges));
    }

    pub(super) fn tags(&self, unit: UnitId) -> Tags {
        self.badges[unit.index()].all
    }

    pub(super) fn with(&self, tags: Tags) -> UnitSet {
        self.matching(|badge| badge.all.has_all(tags))
    }

    pub(super) fn with_any(&self, tags: Tags) -> UnitSet {
        self.matching(|badge| badge.all.has_any(tags))
    }

    pub(super) fn of_teams(&self, is_meant: impl Fn(usize) -> bool) -> UnitSet {
        self.matching(|badge| is_meant(badge.team))
    }

    fn matching(&self, fits: impl Fn(&Badge) -> bool) -> UnitSet {
        let fitting = (0..).zip(&self.badges).filter(|(_, badge)| fits(badge));
        set_of(fitting.map(|(index, _)| UnitId(index)))
    }

    pub(super) fn add_tags(&mut self, units: UnitSet, tags: Tags) {
        for unit in units {
            let badge = &mut self.badges[unit.index()];
            (badge.own, badge.all) = (badge.own | tags, badge.all | tags);
        }
    }
}

pub(super) fn set_of(units: impl Iterator<Item = UnitId>) -> UnitSet {
    units.fold(UnitSet::default(), |set, unit| set | UnitSet::of(unit))
}

fn point(offset: Offset) -> Point {
    Point { x: offset.x as f32, y: offset.y as f32 }
}

impl Runtime<'_> {
    /// Takes in the units that have arrived, by whatever means.
    fn enrol<D: Dice, O: Observer>(&mut self, duel: &Duel<D, O>) {
        for (index, unit) in duel.units.iter().enumerate().skip(self.forces.badges.len()) {
            let own = self.compiled.member_tags[unit.blueprint.lance][unit.blueprint.member];
            let all = own | self.encounter.teams[unit.team].tags;
            self.forces.badges.push(Badge { own, all, team: unit.team });
            if unit.kind == UnitKind::Building {
                self.forces.buildings.insert(UnitId(index as u8));
            }
        }
    }

    pub(super) fn hear_happenings<D: Dice, O: Observer>(&mut self, duel: &Duel<D, O>) {
        self.enrol(duel);
        self.course.changed |= std::mem::replace(&mut self.forces.alive, duel.alive) != duel.alive;
        let heard = std::mem::replace(&mut self.forces.happenings, duel.happenings.len());
        for &Happening { unit, what } in &duel.happenings[heard..] {
            let about = |message| News { message, subject: Subject::Unit(unit) };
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
    pub(super) fn notice_contact<D: Dice, O: Observer>(&mut self, duel: &Duel<D, O>) -> bool {
        let is_due = !self.course.made_contact && duel.last_standing().is_none();
        if is_due {
            self.course.made_contact = true;
            self.announce(News::of(Message::FirstContact));
        }
        is_due
    }

    pub(super) fn bring_in<D: Dice, O: Observer>(
        &mut self,
        duel: &mut Duel<D, O>,
        id: ObjectId,
        spawner: &Spawner,
    ) {
        if std::mem::replace(&mut self.objects[id.0].spent, true) {
            return;
        }
        let (lances, team) = (&self.arena.matchup().lances, self.objects[id.0].team);
        let (pose, mut units) = (self.objects[id.0].pose, UnitSet::default());
        // One lance can serve spawners on both sides, and each lines up with its own.
        let side = self.encounter.teams[team].side;
        let mut lines = [spawner.lance].into_iter().chain(0..lances.len());
        let line = lines.find(|&lance| Some(lances[lance].team) == side).unwrap_or(spawner.lance);
        if duel.round > 0 {
            let team = &self.arena.matchup().teams[team];
            duel.remark(None, || format!("{} arrives, for {team}.", self.encounter[id].name));
        }
        let mut place = |((slot, &local), member): ((usize, &Offset), usize)| {
            let (position, facing) = match pose {
                Some(pose) => (point(pose.to_field(local)), point(pose.facing)),
                None => duel.line_of(line).place(slot),
            };
            units = units
                | set_of(duel.spawn(spawner.lance, member, team, position, facing).into_iter());
        };
        let points = spawner.points.iter().enumerate();
        match &lances[spawner.lance].roster {
            Roster::Listed(members) => points.zip(members.iter().copied()).for_each(&mut place),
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
            self.announce(News { message: Message::LanceSpawned, subject: Subject::Unit(first) });
        }
    }

    pub(super) fn change_team<D: Dice, O: Observer>(
        &mut self,
        duel: &mut Duel<D, O>,
        units: UnitSet,
        team: usize,
    ) {
        for unit in units & duel.alive & self.forces.of_teams(|old| old != team) {
            let badge = &mut self.forces.badges[unit.index()];
            (badge.team, badge.all) = (team, badge.own | self.encounter.teams[team].tags);
            duel.set_team(unit, team);
            duel.remark(Some(unit), || format!("joins {}.", self.arena.matchup().teams[team]));
        }
    }

    pub(super) fn circle(&self, region: ObjectId) -> Post {
        let centre = self.objects[region.0].pose.map_or(Point::default(), |pose| point(pose.at));
        let radius =
            if let Kind::Region { radius } = self.encounter[region].kind { radius.0 } else { 0.0 };
        Post { centre, radius: radius as f32 }
    }

    /// Those of `units` that stand alive in a region.
    pub(super) fn inside<D: Dice, O: Observer>(
        &self,
        duel: &Duel<D, O>,
        region: ObjectId,
        units: UnitSet,
    ) -> UnitSet {
        let Post { centre, radius } = self.circle(region);
        set_of(
            (units & duel.alive)
                .filter(|&unit| duel.unit(unit).position.distance(centre) <= radius),
        )
    }

    /// Puts up buildings halfway out from a region's middle. With a count of 0, those that are
    /// there already will do.
    pub(super) fn buildings_in<D: Dice, O: Observer>(
        &mut self,
        duel: &mut Duel<D, O>,
        region: ObjectId,
        count: u32,
        team: usize,
    ) -> UnitSet {
        let standing = self.inside(duel, region, self.forces.buildings);
        let lance = self.encounter.buildings.filter(|_| count > 0 || standing.is_empty());
        let Some(lance) = lance else { return standing };
        let (Post { centre, radius }, (cosine, sine)) = (self.circle(region), BUILDING_TURN);
        let turn = |outward: &Point| Some(*outward * cosine + outward.left() * sine);
        let directions = std::iter::successors(Some(Point { x: 1.0, y: 0.0 }), turn);
        let directions = directions.skip(standing.count()).take(count.max(1) as usize);
        let built = set_of(directions.filter_map(|outward| {
            duel.spawn(lance, 0, team, centre + outward * (radius / 2.0), outward)
        }));
        self.enrol(duel);
        built
    }
}
