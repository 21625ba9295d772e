//! The scenario's teams together with Mission Control's, and who fights whom.

use lancesim_rules::encounter::{Encounter, Team};
use lancesim_rules::{Named, limits, named_enum};

use super::fields::Fields;
use crate::Result;
use crate::tree::Node;

named_enum! {
    /// One of the game's teams.
    pub(super) enum Role {
        Player = "Player1",
        Target = "Target",
        Employer = "Employer",
        TargetAlly = "TargetAlly",
        Neutral = "NeutralToAll",
        Hostile = "HostileToAll",
        SecondPlayer = "Player2",
        World = "World",
    }
}

impl Role {
    /// In the order of [`Role::ALL`].
    const GUIDS: [&str; 8] = [
        "bf40fd39-ccf9-47c4-94a6-061809681140",
        "be77cadd-e245-4240-a93e-b99cc98902a5",
        "ecc8d4f2-74b4-465d-adf6-84445e5dfc230",
        "31151ed6-cfc2-467e-98c4-9ae5bea784cf",
        "61612bb3-abf9-4586-952a-0559fa9dcd75",
        "3c9f3a20-ab03-4bcb-8ab6-b1ef0442bbf0",
        "757173dd-b4e1-4bb5-9bee-d78e623cc867",
        "421027ec-8480-4cc6-bf01-369f84a22012",
    ];

    fn of(name: &str) -> Option<Self> {
        let by_guid = || Self::GUIDS.iter().position(|&guid| guid == name).map(|at| Self::ALL[at]);
        Self::named(&name.replace(' ', "")).or_else(by_guid)
    }
}

pub(super) struct Teams {
    pub(super) names: Vec<String>,
    pub(super) player: usize,
    /// Pairs that the scenario makes allies.
    allies: Vec<[usize; 2]>,
    neutral: Vec<usize>,
    /// The scenario's teams are not known, so any name may be one.
    pub(super) takes_any_name: bool,
}

impl Teams {
    pub(super) fn of_contract() -> Self {
        Self::of_scenario(vec![Role::Player.to_string(), Role::Target.to_string()], 0)
    }

    /// The player's is the team named as the game names it, or else `first`.
    pub(super) fn of_scenario(names: Vec<String>, first: usize) -> Self {
        let player = names.iter().position(|name| Role::of(name) == Some(Role::Player));
        let (allies, neutral) = Default::default();
        Self { names, player: player.unwrap_or(first), allies, neutral, takes_any_name: false }
    }

    /// Reads who is who from a scenario's `[encounter]`.
    pub(super) fn read_relations(&mut self, settings: &Fields) -> Result<()> {
        settings.accept(&["file"]);
        if let Some(player) = settings.get("player") {
            self.player = self.find(player)?;
        }
        for team in settings.list("neutral")? {
            let neutral = self.find(team)?;
            if neutral == self.player {
                return Err(team.error("the player's team cannot be neutral"));
            }
            self.neutral.push(neutral);
        }
        let Some(allies) = settings.get("allies") else { return Ok(()) };
        let is_nested = allies.items().iter().any(|item| item.is_array());
        for group in if is_nested { allies.each()? } else { std::slice::from_ref(allies) } {
            let teams = group.each()?.iter().map(|team| self.find(team));
            let teams = teams.collect::<Result<Vec<_>>>()?;
            if teams.len() == 1 {
                return Err(group.must_be("a list of teams that are allies of each other"));
            }
            self.allies.extend(teams.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        Ok(())
    }

    /// A team of the scenario or of the game, by name or GUID.
    pub(super) fn find(&mut self, value: &Node) -> Result<usize> {
        let name = value.text()?;
        if let Some(team) = self.names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(team);
        }
        let role =
            Role::of(name).or(self.takes_any_name.then_some(Role::Target)).ok_or_else(|| {
                let known = self.names.iter().map(String::as_str);
                let known = known.chain(Role::ALL.iter().map(|role| role.name()));
                value.error(format!("there is no team `{name}`")).suggest(name, known)
            })?;
        self.with_role(role, value)
    }

    /// The team that plays a role, added if there is none yet.
    pub(super) fn with_role(&mut self, role: Role, asked_by: &Node) -> Result<usize> {
        if let Some(team) = self.playing(role) {
            return Ok(team);
        }
        if self.names.len() >= limits::TEAMS {
            let message = format!("`{role}` is one team more than the {} allowed", limits::TEAMS);
            return Err(asked_by.error(message).help("put allied lances in one team"));
        }
        self.names.push(role.to_string());
        Ok(self.names.len() - 1)
    }

    /// A failed mission is somebody's win, even where no lance opposes the player.
    pub(super) fn ensure_rival(&mut self, scenario: &Node) -> Result<()> {
        if self.sides().iter().flatten().all(|&side| side == self.player) {
            self.with_role(Role::Target, scenario)?;
        }
        Ok(())
    }

    fn playing(&self, role: Role) -> Option<usize> {
        let with = |role| (0..self.names.len()).filter(move |&t| Role::of(&self.names[t]) == role);
        let allied =
            |team| self.allies.iter().any(|it| it.contains(&self.player) && it.contains(&team));
        let opposes =
            |&team: &usize| team != self.player && !self.neutral.contains(&team) && !allied(team);
        match role {
            Role::Player => Some(self.player),
            Role::Target => with(Some(role)).next().or_else(|| with(None).find(opposes)),
            _ => with(Some(role)).next(),
        }
    }

    fn sides(&self) -> Vec<Option<usize>> {
        let mut sides: Vec<_> = (0..self.names.len()).map(Some).collect();
        let pair = |a, b| Some([self.playing(a)?, self.playing(b)?]);
        let usual = [pair(Role::Player, Role::Employer), pair(Role::Target, Role::TargetAlly)];
        for [a, b] in usual.into_iter().flatten().chain(self.allies.iter().copied()) {
            let (a, b) = (sides[a], sides[b]);
            let kept = if b == Some(self.player) { b } else { a };
            sides.iter_mut().filter(|side| [a, b].contains(side)).for_each(|side| *side = kept);
        }
        let usual = [Role::Neutral, Role::World].into_iter().filter_map(|role| self.playing(role));
        for team in usual.chain(self.neutral.iter().copied()).filter(|&team| team != self.player) {
            sides[team] = None;
        }
        sides
    }

    /// To be called once every tag is known.
    pub(super) fn write_to(&self, encounter: &mut Encounter) {
        let team = |(index, side): (usize, _)| {
            let mut tags = vec![self.names[index].as_str()];
            let roles = Role::ALL.iter().filter(|&&role| self.playing(role) == Some(index));
            tags.extend(roles.map(|role| role.name()));
            if index == self.player {
                tags.extend(["Player 1", "player_unit"]);
            }
            Team { side, tags: encounter.tags_among(tags) }
        };
        encounter.teams = self.sides().into_iter().enumerate().map(team).collect();
        encounter.player = self.player;
    }
}
