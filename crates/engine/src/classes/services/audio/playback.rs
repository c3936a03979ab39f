//! Where a Sound or an AudioPlayer is in its asset, and the events that follow from that.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use mlua::Value;

use crate::{Engine, FRAMES_PER_SECOND, InstanceId, Phase, Raise, Side, Universe};

/// Of an asset whose length no test has given, in seconds.
const STAND_IN_LENGTH: f64 = 1.0;

/// How long an asset that a script assigns takes to load.
const LOADING_FRAMES: u64 = 3;

#[derive(Clone, Copy)]
pub enum Command {
    Play,
    Pause,
    Resume,
    Stop,
    Switch(bool),
    Seek(f64),
    End,
}

#[derive(Default)]
struct Playback {
    /// The position that it had at the time `since`, if it runs.
    position: Cell<f64>,
    since: Cell<Option<f64>>,
    /// Where `Play` starts.
    cue: Cell<f64>,
    loops: Cell<u32>,
    has_ended: Cell<bool>,
    loaded_in_frame: Cell<u64>,
    /// Rises with each seek, which makes the timer that was set before it void.
    course: Cell<u64>,
}

/// By asset, in seconds.
#[derive(Default)]
struct Lengths(RefCell<BTreeMap<String, f64>>);

impl Universe {
    /// `asset` is as a `SoundId` holds it.
    pub fn set_sound_length(&self, asset: &str, seconds: f64) {
        (self.state::<Lengths>().0.borrow_mut()).insert(asset.to_owned(), seconds);
    }
}

pub struct Sound<'a> {
    engine: &'a Engine,
    id: InstanceId,
    playback: Rc<Playback>,
    /// It is an AudioPlayer, which has other names for what a Sound has.
    is_player: bool,
}

impl<'a> Sound<'a> {
    pub fn of(engine: &'a Engine, id: InstanceId) -> Self {
        let playback = engine.backing_or_default(id);
        Self {
            engine,
            id,
            playback,
            is_player: engine.class_of(id).name == "AudioPlayer",
        }
    }

    fn name(&self, in_sound: &'static str) -> &'static str {
        match (self.is_player, in_sound) {
            (true, "SoundId") => "Asset",
            (true, "Playing") => "IsPlaying",
            (true, "Looped") => "Looping",
            (true, "DidLoop") => "Looped",
            _ => in_sound,
        }
    }

    fn asset(&self) -> String {
        self.engine
            .text_of(self.id, self.name("SoundId"))
            .unwrap_or_default()
    }

    fn speed(&self) -> f64 {
        let speed = self.engine.get(self.id, "PlaybackSpeed");
        speed.map_or(1.0, |it| it.number().max(0.0))
    }

    pub fn length(&self) -> f64 {
        let asset = self.asset();
        if asset.is_empty() || self.engine.clock.frame() < self.playback.loaded_in_frame.get() {
            return 0.0;
        }
        let known = self
            .engine
            .universe()
            .state::<Lengths>()
            .0
            .borrow()
            .get(&asset)
            .copied();
        known.unwrap_or(STAND_IN_LENGTH)
    }

    pub fn position(&self) -> f64 {
        let played = self
            .playback
            .since
            .get()
            .map(|since| self.engine.clock.elapsed() - since);
        self.playback.position.get() + played.unwrap_or(0.0) * self.speed()
    }

    fn fire(&self, event: &'static str, count: Option<u32>) {
        self.engine.fire_event(self.id, self.name(event), || {
            if self.is_player {
                return Vec::new();
            }
            let count = count.map(|it| Value::Number(it.into()));
            [self.engine.text_value(&self.asset())]
                .into_iter()
                .chain(count)
                .collect()
        });
    }

    /// What the place holds is loaded before any script runs.
    pub fn load(&self) {
        let (engine, id) = (self.engine, self.id);
        if engine.vm.caller().is_some() {
            self.playback
                .loaded_in_frame
                .set(engine.clock.frame() + LOADING_FRAMES);
            engine.after(LOADING_FRAMES, Phase::TaskWaits, move |engine| {
                let sound = Sound::of(engine, id);
                if sound.length() > 0.0 {
                    sound.seek(sound.position());
                    engine.announce(id, "TimeLength");
                    engine.announce(id, "IsLoaded");
                    sound.fire("Loaded", None);
                }
            });
        }
    }

    /// A server's command also goes to its clients.
    pub fn obey(&self, command: Command) -> Result<(), Raise> {
        let (playback, id) = (&self.playback, self.id);
        let (runs, position, event) = match command {
            Command::End if playback.has_ended.get() => return Ok(()),
            Command::End => (false, 0.0, Some("Ended")),
            Command::Play => (true, playback.cue.get(), Some("Played")),
            Command::Pause => (false, self.position(), Some("Paused")),
            Command::Resume => (true, self.position(), Some("Resumed")),
            Command::Stop => (false, 0.0, Some("Stopped")),
            Command::Switch(runs) => (runs, self.position(), None),
            Command::Seek(position) => {
                playback.cue.set(position.max(0.0));
                (
                    self.engine.get(id, self.name("Playing"))?.is_true(),
                    playback.cue.get(),
                    None,
                )
            }
        };
        if self.engine.side == Side::Server {
            self.engine.tell_everyone(move |client| {
                client
                    .received(id)
                    .map(|id| Sound::of(client, id).obey(command));
            });
        }
        if matches!(command, Command::Stop) {
            playback.loops.set(0);
        }
        playback.has_ended.set(matches!(command, Command::End));
        playback.since.set(runs.then_some(0.0));
        self.seek(position);
        self.engine.keep(id, self.name("Playing"), runs)?;
        event.inspect(|event| self.fire(event, None));
        Ok(())
    }

    pub fn seek(&self, position: f64) {
        let playback = &self.playback;
        playback.position.set(position);
        playback.course.update(|it| it + 1);
        if playback.since.get().is_some() {
            playback.since.set(Some(self.engine.clock.elapsed()));
            self.look_after(1);
        }
    }

    fn look_after(&self, frames: u64) {
        let (id, course) = (self.id, self.playback.course.get());
        self.engine.after(frames, Phase::EndOfFrame, move |engine| {
            let sound = Sound::of(engine, id);
            if sound.playback.course.get() == course && !engine.store.borrow()[id].destroyed {
                sound.look();
            }
        });
    }

    /// Ends or loops it if it is due, and otherwise sleeps until then.
    fn look(&self) {
        let (length, playback) = (self.length(), &self.playback);
        let frames_left = ((length - self.position()) / self.speed() * FRAMES_PER_SECOND).round();
        match self.engine.get(self.id, self.name("Looped")) {
            _ if length == 0.0 => {}
            _ if frames_left >= 1.0 => self.look_after(frames_left as u64),
            Ok(looped) if looped.is_true() => {
                playback.loops.update(|it| it + 1);
                self.seek(0.0);
                self.fire("DidLoop", Some(playback.loops.get()));
            }
            _ => drop(self.obey(Command::End)),
        }
    }
}
