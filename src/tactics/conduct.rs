//! Carrying out orders, and telling of them one event at a time.

use std::mem;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Audience, Order, Pace, Playing, Recruit, Refused, Report, WorldBattle, battle::BattleSystems,
};
use crate::{
    ecs::WorldMap,
    map::Map,
    rules::{BattleEvent, CommandError},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, conduct.in_set(BattleSystems::Conduct));
}

/// A slow frame, or one after a sleep, counts as this many seconds, so that nothing is missed.
const LONGEST_FRAME: f32 = 0.2;

#[derive(SystemParam)]
struct Conductor<'w, 's> {
    commands: Commands<'w, 's>,
    battle: ResMut<'w, WorldBattle>,
    reports: MessageWriter<'w, Report>,
    refusals: MessageWriter<'w, Refused>,
    recruits: Query<'w, 's, (Entity, &'static Recruit)>,
    map: Res<'w, WorldMap>,
    audience: Res<'w, Audience>,
    pace: Res<'w, Pace>,
}

fn conduct(mut this: Conductor, mut orders: MessageReader<Order>, time: Res<Time>) {
    let news = !orders.is_empty() || !this.recruits.is_empty() || this.battle.roll.has_losses();
    let changed = this.battle.is_changed() || this.map.is_changed() || this.audience.is_changed();
    if !(news || changed || this.battle.is_busy()) {
        return;
    }
    this.battle.orders.extend(orders.read());
    this.battle.battle.follow(&this.map);
    this.battle.roll.bury(&mut this.commands);

    if let Some(playing) = this.battle.playing.take() {
        // A new audience must not watch the rest of what was meant for the last.
        let step = if this.audience.is_changed() {
            f32::MAX
        } else {
            time.delta_secs().min(LONGEST_FRAME)
        };
        let elapsed = playing.elapsed + step;
        if elapsed < playing.seconds {
            this.battle.playing = Some(Playing { elapsed, ..playing });
        } else {
            // Anything further waits a frame, in which a view sees the battle at rest.
            this.tell(elapsed - playing.seconds);
        }
        return;
    }
    this.update_roster();
    this.tell(0.0);
    while this.battle.playing.is_none()
        && let Some(order) = this.battle.orders.pop_front()
    {
        match this.battle.obey(&this.map, order) {
            Ok(()) => this.tell(0.0),
            Err(error) => _ = this.refusals.write(Refused { order, error }),
        }
    }
}

impl Conductor<'_, '_> {
    /// Adds the units that a game has spawned, and takes out those that it has despawned.
    fn update_roster(&mut self) {
        let (this, commands, map) = (&mut *self.battle, &mut self.commands, &**self.map);
        this.roll.muster(commands, &this.battle);
        // Recruits go first, so that replacing a whole team does not end the battle. One that
        // wants a leaver's cell has a second try.
        let mut waiting: Vec<_> = self.recruits.iter().collect();
        waiting.retain(|&(entity, recruit)| this.enlist(commands, map, entity, recruit).is_err());
        for unit in mem::take(&mut this.roll.leavers) {
            let events = this.battle.remove_unit(map, unit);
            this.record(map, events);
        }
        for (entity, recruit) in waiting {
            if let Err(error) = this.enlist(commands, map, entity, recruit) {
                warn!("{} cannot join the battle: {error}", recruit.kind.name);
                commands.entity(entity).try_despawn();
            }
        }
    }

    /// Reports events up to the first that takes more than `elapsed` seconds to play.
    fn tell(&mut self, mut elapsed: f32) {
        let this = &mut *self.battle;
        while let Some(report) = this.untold.pop_front() {
            let (event, noticed) = (report.event, report.witnesses.contains(&self.audience.0));
            this.roll.follow(&mut self.commands, event, noticed);
            self.reports.write(report);
            let seconds = if noticed { self.pace.0(&event) } else { 0.0 };
            if elapsed < seconds {
                this.playing = Some(Playing { event, elapsed, seconds });
                return;
            }
            elapsed -= seconds;
        }
        let audience = this.battle.view(&self.map, self.audience.0);
        this.roll.sync(&mut self.commands, &this.battle, audience);
    }
}

impl WorldBattle {
    fn enlist(
        &mut self,
        commands: &mut Commands,
        map: &Map,
        entity: Entity,
        recruit: &Recruit,
    ) -> Result<(), CommandError> {
        let id = self.battle.add_unit(map, recruit.team, recruit.kind.clone(), recruit.cell)?;
        self.roll.enrol(commands, entity, self.battle.unit(id).ok_or(CommandError::NoSuchUnit)?);
        Ok(())
    }

    fn obey(&mut self, map: &Map, order: Order) -> Result<(), CommandError> {
        if order.team != self.active_team() {
            return self.view(map, order.team).check(order.command);
        }
        let events = self.battle.execute(map, order.command)?;
        self.record(map, events);
        Ok(())
    }

    fn record(&mut self, map: &Map, events: Vec<BattleEvent>) {
        for event in events {
            let teams = self.roll.teams.iter().copied();
            let witnesses = teams.filter(|&team| self.battle.view(map, team).notices(&event));
            self.untold.push_back(Report { event, witnesses: witnesses.collect() });
        }
    }
}
