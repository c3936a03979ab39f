//! Whether a Wire carries a stream.

use crate::{Engine, InstanceId, Raise, instance::Stored};

/// The classes with one end only. All others that can be wired have `Input` and `Output`.
const SOURCES: [&str; 5] = [
    "AudioDeviceInput",
    "AudioListener",
    "AudioPlayer",
    "AudioTextToSpeech",
    "VideoPlayer",
];
const SINKS: [&str; 5] = [
    "AudioAnalyzer",
    "AudioDeviceOutput",
    "AudioEmitter",
    "AudioRecorder",
    "AudioSpeechToText",
];

fn ends(engine: &Engine, wire: InstanceId) -> Option<(InstanceId, InstanceId)> {
    let end = |name| engine.kept_as(wire, name)?.as_instance();
    end("SourceInstance").zip(end("TargetInstance"))
}

fn has_pin(engine: &Engine, id: InstanceId, pin: &str, is_output: bool) -> bool {
    let class = engine.class_of(id);
    match (pin, is_output) {
        _ if class.member(b"GetConnectedWires").is_none() => false,
        ("Output", true) => !SINKS.contains(&class.name),
        ("Input", false) => !SOURCES.contains(&class.name),
        ("Sidechain", false) => class.name == "AudioCompressor",
        // These have a pin for each channel.
        (_, true) => class.name == "AudioChannelSplitter",
        (_, false) => class.name == "AudioChannelMixer",
    }
}

/// Of the wires in a cycle, the newest is the one that is left out.
pub fn is_connected(engine: &Engine, wire: InstanceId) -> Result<Stored, Raise> {
    let Some((source, target)) = ends(engine, wire) else {
        return Ok(false.into());
    };
    let older = engine.subtree_of(engine.game()).into_iter();
    let older = older.filter(|it| *it < wire && engine.class_of(*it).name == "Wire");
    let mut links: Vec<_> = older.filter_map(|it| ends(engine, it)).collect();
    let mut downstream = vec![target];
    while let Some(at) = links.iter().position(|it| downstream.contains(&it.0)) {
        downstream.push(links.swap_remove(at).1);
    }
    let has_pins = has_pin(engine, source, &engine.text_of(wire, "SourceName")?, true)
        && has_pin(engine, target, &engine.text_of(wire, "TargetName")?, false);
    Ok((has_pins && !downstream.contains(&source)).into())
}
