//! The signals in the `Client` table of a Knit service. Both sides use the same members, so each
//! side's view is followed apart.

use conductor_diagnostic::Location;

use super::{Act, Event, EventKind};
use crate::{
    Program, Role, Sides,
    flow::{
        Name, Source,
        trace::{Grade, Trace},
    },
};

const FIRES: [&str; 5] = ["Fire", "FireAll", "FireFor", "FireExcept", "FireFilter"];
const LISTENS: [&str; 3] = ["Connect", "Once", "Wait"];

pub struct Signal {
    name: String,
    declared: Location,
    /// As the server has it, and as a client does.
    things: [usize; 2],
}

pub fn seed(program: &Program, trace: &mut Trace) -> Vec<Signal> {
    let runs_on =
        |side| move |script: usize| program.sides(program.scripts[script].node).includes(side);
    let mut signals = Vec::new();
    for (index, script) in program
        .scripts
        .iter()
        .enumerate()
        .filter(|it| !it.1.file.in_package)
    {
        let ([registration], false) = (
            &script.model.registrations[..],
            script.model.flow.signals.is_empty(),
        ) else {
            continue;
        };
        let (Role::Service, Some(service)) = (registration.role, &registration.name) else {
            continue;
        };
        let [whole, table, proxy] = [(); 3].map(|()| trace.add_thing());
        trace.things[whole]
            .children
            .insert(Name::of("Client"), table);
        for (signal, at) in &script.model.flow.signals {
            let things = [(table, Sides::SERVER), (proxy, Sides::CLIENT)].map(|(holder, side)| {
                let thing = trace.add_thing();
                trace.things[holder]
                    .children
                    .insert(Name::of(signal), thing);
                trace.seed(
                    Source::Field(Name::of(signal)),
                    thing,
                    Grade::Possible,
                    runs_on(side),
                );
                thing
            });
            let declared = script
                .file
                .locate(*at as usize..*at as usize + signal.len());
            signals.push(Signal {
                name: format!("{service}.{signal}"),
                declared,
                things,
            });
        }
        trace.seed(
            Source::Field(Name::of("Client")),
            table,
            Grade::Certain,
            |it| it == index,
        );
        trace.seed(
            Source::Field(Name::of(service)),
            whole,
            Grade::Guess,
            runs_on(Sides::SERVER),
        );
        trace.seed(
            Source::Field(Name::of(service)),
            proxy,
            Grade::Certain,
            runs_on(Sides::CLIENT),
        );
        trace.seed(
            Source::Text(Name::of(service)),
            proxy,
            Grade::Guess,
            runs_on(Sides::CLIENT),
        );
    }
    signals
}

impl Signal {
    pub fn event(&self, program: &Program, trace: &Trace) -> Event {
        let mut ends = Vec::new();
        let views = [
            (Sides::SERVER, Sides::CLIENT),
            (Sides::CLIENT, Sides::SERVER),
        ];
        for (thing, (here, there)) in self.things.iter().zip(views) {
            let touches = trace.things[*thing].touches.iter();
            for touch in touches.filter(|it| {
                program
                    .sides(program.scripts[it.script].node)
                    .includes(here)
            }) {
                let is_among =
                    |members: &[&str]| members.iter().any(|it| Name::of(it) == touch.member);
                ends.extend(is_among(&FIRES).then(|| program.end(touch, Act::Fires, here)));
                ends.extend(is_among(&LISTENS).then(|| program.end(touch, Act::Listens, there)));
            }
        }
        Event {
            name: self.name.clone(),
            kind: EventKind::KnitSignal,
            declared: Some(self.declared.clone()),
            ends,
            is_followed: self.things.iter().all(|it| !trace.things[*it].is_lost),
        }
    }
}
