//! Finding a button by what it says, and whether a player could hit it.

use std::collections::BTreeSet;

use conductor_gui::{Bounds, Id, Item, Object, Scene, Source};

use super::{
    pointer::{self, is_clickable},
    shown::text_of,
};
use crate::{Client, Engine, InstanceId, Vector2, classes::input::interaction::why_off};

/// Where a player tries to hit a button, as fractions of its visible part on each axis.
const AIMS: [f32; 3] = [0.5, 0.15, 0.85];

/// Through anything more opaque, a player cannot see what to aim at.
const COVERING_OPACITY: f32 = 0.9;

const TEXTS_LISTED: usize = 12;

impl Client {
    /// Clicks the one button or TextBox that says `text`, or else has it for a name.
    /// The error says why a player could not.
    pub fn click_text(&self, text: &str) -> Result<(), String> {
        let engine = self.engine();
        let scene = engine.scene().map_err(|it| it.to_string())?;
        let (mut reachable, mut refusals) = (Vec::new(), Vec::new());
        for id in buttons_saying(engine, text)
            .into_iter()
            .map(InstanceId::from)
        {
            match aim(engine, &scene, id) {
                Ok(point) => reachable.push((id, point)),
                Err(why) => {
                    refusals.push(format!("{} cannot be clicked: {why}", engine.full_name(id)))
                }
            }
        }
        match (&reachable[..], refusals.into_iter().next()) {
            (&[(id, point)], _) => {
                engine.soon(move |engine| drop(pointer::click(engine, id, point)));
                Ok(())
            }
            ([], Some(refusal)) => Err(refusal),
            ([], None) => Err(format!(
                "no button says {text:?}; {}",
                what_buttons_say(engine, &scene)
            )),
            ([(a, _), (b, _), ..], _) => {
                let (count, a, b) = (reachable.len(), engine.full_name(*a), engine.full_name(*b));
                Err(format!(
                    "{count} buttons say {text:?}, such as {a} and {b}; click one by its Name"
                ))
            }
        }
    }
}

/// The button that an object is, or is a part of.
fn button_of(object: Object) -> Option<Id> {
    object
        .lineage()
        .find(|it| is_clickable(*it))
        .map(|it| it.id)
}

fn buttons_saying(engine: &Engine, text: &str) -> BTreeSet<Id> {
    let all = engine.subtree_of(engine.player_gui());
    let all = all.iter().map(|it| engine.gui_object(*it));
    let saying = all
        .clone()
        .filter(|it| !text.is_empty() && text_of(*it).trim() == text.trim());
    let buttons: BTreeSet<_> = saying.filter_map(button_of).collect();
    match buttons.is_empty() {
        true => (all.filter(|it| is_clickable(*it) && it.name() == text))
            .map(|it| it.id)
            .collect(),
        false => buttons,
    }
}

fn what_buttons_say(engine: &Engine, scene: &Scene) -> String {
    let objects = scene.items.iter().map(|it| engine.gui_object(it.id));
    let texts = objects.filter(|it| button_of(*it).is_some()).map(text_of);
    let texts: BTreeSet<_> = texts.filter(|it| !it.is_empty()).collect();
    let quoted: Vec<_> = texts
        .iter()
        .take(TEXTS_LISTED)
        .map(|it| format!("{it:?}"))
        .collect();
    match quoted.is_empty() {
        true => "no visible button has any text".to_owned(),
        false => format!("the visible ones say {}", quoted.join(", ")),
    }
}

/// A point at which the button is what a player would hit.
fn aim(engine: &Engine, scene: &Scene, id: InstanceId) -> Result<Vector2, String> {
    let at = scene.items.iter().position(|it| it.id == id.into());
    if let Some(why) = why_off(engine, id) {
        let state = if at.is_some() { "disabled" } else { "hidden" };
        return Err(format!("it is {state}, as {why}"));
    }
    let at = at.ok_or("it is hidden, as it is not among the GUI objects of a ScreenGui")?;
    let (item, above) = (&scene.items[at], &scene.items[at + 1..]);
    let visible = item.bounds().within(item.clip);
    if item.bounds().is_empty() {
        return Err("it is hidden, as it has no size".to_owned());
    }
    if visible.is_empty() {
        let (Bounds { min, .. }, size) = (item.bounds(), scene.screen.size());
        return Err(match item.bounds().within(scene.screen).is_empty() {
            true => format!(
                "it is off screen, at {}, {} on one of {} by {}",
                min.x, min.y, size.x, size.y
            ),
            false => {
                "it is hidden, as a frame that holds it has clipped or scrolled it away".to_owned()
            }
        });
    }
    let covers = |other: &&Item| {
        let other = engine.gui_object(other.id);
        let is_own = button_of(other) == Some(item.id);
        !is_own
            && (pointer::takes_input(other)
                || other.opacity("BackgroundTransparency") > COVERING_OPACITY)
    };
    let top_bar = Bounds::new(
        Vector2::ZERO,
        engine.screen().map_or(Vector2::ZERO, |it| it.top_bar),
    );
    let cover_at = |point| match top_bar.contains(point) {
        true => Some("Roblox's own buttons".to_owned()),
        false => (above
            .iter()
            .rev()
            .filter(|it| it.contains(point))
            .find(covers))
        .map(|it| engine.full_name(it.id.into())),
    };
    let aims = AIMS
        .into_iter()
        .flat_map(|y| AIMS.map(|x| Vector2::new(x, y)));
    let mut points = aims.map(|it| visible.min + visible.size() * it);
    points
        .find(|it| item.contains(*it) && cover_at(*it).is_none())
        .ok_or_else(|| {
            cover_at(visible.center()).map_or("it is turned off screen".to_owned(), |it| {
                format!("it is covered by {it}")
            })
        })
}
