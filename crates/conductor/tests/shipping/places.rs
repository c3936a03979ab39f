//! Making places, and looking into them.

use std::fs;

use rbx_binary::{CompressionType, Serializer};
use rbx_dom_weak::{
    Instance, InstanceBuilder, WeakDom,
    types::{Attributes, Tags, Variant, Vector3},
    ustr,
};
use rbx_xml::{DecodeOptions, DecodePropertyBehavior, EncodeOptions, EncodePropertyBehavior};

use crate::game::{Game, Run};

pub fn new(class: &str, name: &str) -> InstanceBuilder {
    InstanceBuilder::new(class).with_name(name)
}

pub fn service(
    class: &str,
    children: impl IntoIterator<Item = InstanceBuilder>,
) -> InstanceBuilder {
    new(class, class).with_children(children)
}

pub fn module(name: &str, source: &str) -> InstanceBuilder {
    new("ModuleScript", name).with_property("Source", source)
}

pub fn part(name: &str) -> InstanceBuilder {
    new("Part", name)
        .with_property("Size", Vector3::new(name.len() as f32, 1.0, 2.0))
        .with_property("Tags", Tags::from(vec![format!("tag of {name}")]))
        .with_property("Attributes", Attributes::new().with("Owner", name))
}

pub fn dom(services: impl IntoIterator<Item = InstanceBuilder>) -> WeakDom {
    WeakDom::new(InstanceBuilder::new("DataModel").with_children(services))
}

/// Uncompressed, so that tests can edit its bytes.
pub fn binary(dom: &WeakDom) -> Vec<u8> {
    let mut bytes = Vec::new();
    let serializer = Serializer::new().compression_type(CompressionType::None);
    serializer
        .serialize(&mut bytes, dom, dom.root().children())
        .unwrap();
    bytes
}

pub fn xml(dom: &WeakDom) -> String {
    let mut bytes = Vec::new();
    let options = EncodeOptions::new().property_behavior(EncodePropertyBehavior::WriteUnknown);
    rbx_xml::to_writer(&mut bytes, dom, dom.root().children(), options).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// A Workspace that holds parts of these names.
pub fn world(parts: &[&str]) -> Vec<u8> {
    binary(&dom([service(
        "Workspace",
        parts.iter().map(|name| part(name)),
    )]))
}

/// Replaces bytes that the file must hold.
#[track_caller]
pub fn patched(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let at = bytes.windows(from.len()).position(|it| it == from).unwrap();
    [&bytes[..at], to, &bytes[at + from.len()..]].concat()
}

pub fn with_chunk(bytes: &[u8], name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u32).to_le_bytes();
    patched(
        bytes,
        b"END\0",
        &[name, &[0; 4], &length, &[0; 4], data, b"END\0"].concat(),
    )
}

/// A place as rbx-dom reads it by default, which is not how Conductor does.
pub struct Seen(pub WeakDom);

impl Seen {
    pub fn of(bytes: &[u8]) -> Self {
        let options = DecodeOptions::new().property_behavior(DecodePropertyBehavior::ReadUnknown);
        Self(match bytes.starts_with(b"<roblox!") {
            true => rbx_binary::from_reader(bytes).unwrap(),
            false => rbx_xml::from_reader(bytes, options).unwrap(),
        })
    }

    pub fn find(&self, path: &str) -> Option<&Instance> {
        self.0
            .descendants()
            .find(|it| self.0.full_path_of(it.referent(), ".") == path)
    }

    #[track_caller]
    pub fn get(&self, path: &str, property: &str) -> &Variant {
        let instance = self.find(path).unwrap_or_else(|| panic!("no {path}"));
        &instance.properties[&ustr(property)]
    }

    #[track_caller]
    pub fn children(&self, path: &str) -> Vec<&str> {
        let children = self.find(path).unwrap().children().iter();
        children
            .map(|id| &*self.0.get_by_ref(*id).unwrap().name)
            .collect()
    }

    /// Where a reference leads.
    #[track_caller]
    pub fn target(&self, path: &str, property: &str) -> Option<String> {
        let Variant::Ref(target) = self.get(path, property) else {
            panic!("{path}.{property} is no reference");
        };
        target.is_some().then(|| self.0.full_path_of(*target, "."))
    }

    #[track_caller]
    pub fn attribute(&self, path: &str, name: &str) -> Option<String> {
        let Variant::Attributes(attributes) = self.get(path, "Attributes") else {
            panic!("{path} has unreadable attributes");
        };
        attributes.get(name).map(|value| match value {
            Variant::BinaryString(text) => String::from_utf8_lossy(text.as_ref()).into_owned(),
            other => format!("{other:?}"),
        })
    }
}

impl Game {
    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.root.join(path)).unwrap()
    }

    pub fn try_splice(&self, place: impl AsRef<[u8]>, output: &str) -> Run {
        self.write("in.rbxl", place)
            .run(&["build", "--into", "in.rbxl", "-o", output])
    }

    #[track_caller]
    pub fn splice(&self, place: impl AsRef<[u8]>, output: &str) -> (String, Seen) {
        let run = self.try_splice(&place, output);
        assert_eq!(run.code, 0, "{}", run.err);
        assert_eq!(self.bytes("in.rbxl"), place.as_ref());
        (run.out, Seen::of(&self.bytes(output)))
    }

    /// The reason why a splice is refused.
    #[track_caller]
    pub fn refusal(&self, place: impl AsRef<[u8]>, output: &str) -> String {
        let run = self.try_splice(place, output);
        assert_eq!(run.code, 2, "{}", run.out);
        assert!(!self.root.join(output).exists());
        run.err
    }
}
