//! Carries out a trigger's results.

use lancesim_rules::encounter::{Action, DelayId, Kind, Message, ObjectId, ScriptId, State};
use lancesim_rules::evasion;
use rand::Rng;

use super::cascade::{News, Step, Topic};
use super::{Runtime, Wait};
use crate::dice::Die;
use crate::duel::Duel;

impl Runtime<'_> {
    pub(super) fn act(&mut self, duel: &mut Duel, action: &Action) {
        let encounter = self.encounter;
        match *action {
            Action::Nothing => {}
            Action::SetState(id, state) => self.stack.push(Step::Set(id, state)),
            Action::OneOf(script) => self.run_one_of(script),
            Action::StartDelay(id) => self.start_delay(id),
            Action::SkipDelay(id) => {
                if std::mem::replace(&mut self.delays[id.0], Wait::Done) != Wait::Done {
                    self.start(encounter[id].if_skipped);
                }
            }
            Action::Settle(id, status) => self.set_status(duel, id, status),
            Action::Ignore(ref chunks) => {
                self.stack.extend(chunks.iter().rev().map(|&id| Step::Set(id, State::Finished)));
            }
            Action::Demote(ref chunks) => {
                let members = chunks.iter().flat_map(|&chunk| encounter.children(chunk));
                members.for_each(|id| self.objects[id.0].primary = false);
            }
            Action::SetLanceTeam { spawner, team, add } => {
                self.objects[spawner.0].team = team;
                let units = self.objects[spawner.0].units;
                self.forces.add_tags(units, add);
                self.change_team(duel, units, team);
            }
            Action::SetBuildingTeam { tags, team, add } => {
                let units = self.forces.with(tags);
                self.forces.add_tags(units, add);
                self.change_team(duel, units & self.forces.buildings, team);
            }
            Action::SetPips(tags, amount) | Action::AddPips(tags, amount) => {
                for unit in self.forces.with(tags) & duel.alive {
                    let kept =
                        if let Action::AddPips(..) = action { duel.unit(unit).pips } else { 0 };
                    let pips = (kept + amount).clamp(0, evasion::MOST_PIPS);
                    duel.unit_mut(unit).pips = pips;
                    duel.remark(Some(unit), || format!("has its evasion set to {pips}."));
                }
            }
            Action::SetPhase(tags, phase) => {
                for unit in self.forces.with(tags) & duel.alive {
                    duel.force_phase(unit, phase);
                    duel.remark(Some(unit), || format!("acts next in phase {phase}."));
                }
            }
            Action::PlayDialogue(id) => self.play(duel, id),
            Action::Execute(id) => self.execute(id),
            Action::TagBuildings { region, count, team, owner, add } => {
                let buildings = self.buildings_in(duel, region, count, owner);
                self.forces.add_tags(buildings, add);
                team.into_iter().for_each(|team| self.change_team(duel, buildings, team));
            }
            Action::Retreat => {
                self.state.retreated = true;
                duel.remark(None, || "The player retreats.".to_owned());
            }
        }
    }

    fn run_one_of(&mut self, script: ScriptId) {
        let choices = self.encounter[script].len();
        self.picks[script.0] += 1;
        let pick = Die(self.luck(script.0, self.picks[script.0]).next_u32()).pick(choices);
        self.stack.push(Step::Run(script, pick, choices.min(pick + 1)));
    }

    fn start_delay(&mut self, id: DelayId) {
        let delay = &self.encounter[id];
        if self.delays[id.0] != Wait::NotStarted {
            return;
        }
        if delay.brief {
            self.queue.push_back(Step::EndDelay(id));
        } else if delay.rounds.or(delay.phases).is_some() {
            self.delays[id.0] = Wait::Running { rounds: 0, phases: 0 };
        }
    }

    fn play(&mut self, duel: &mut Duel, id: ObjectId) {
        let dialogue = &self.encounter[id];
        let was_played = std::mem::replace(&mut self.objects[id.0].spent, true);
        if !(was_played && dialogue.kind == Kind::Dialogue { only_once: true }) {
            duel.remark(None, || format!("Dialogue {} plays.", dialogue.name));
            self.announce(News { message: Message::DialogueComplete, topic: Topic::Dialogue(id) });
        }
    }
}
