//! The chunks of a binary place, and which class and property each is for.
//! What a chunk holds past those names is rbx-dom's business.

use std::{borrow::Cow, collections::HashMap};

use conductor_project::framing::{self, ClassHead, Cursor, END, Frame, MAGIC, SIGNATURE};
use rayon::prelude::*;
use rbx_dom_weak::{Ustr, UstrSet, ustr};

pub const STRING: u8 = 0x01;
pub const FLOAT64: u8 = 0x05;
pub const CFRAME: u8 = 0x10;
pub const COLOR3_UINT8: u8 = 0x1a;
pub const OPTIONAL_CFRAME: u8 = 0x1e;

#[derive(Default)]
pub struct Chunks {
    pub classes: Vec<Class>,
    pub columns: Vec<Column>,
    pub shared_strings: Option<Vec<u8>>,
    pub parents: Vec<u8>,
    pub meta: Vec<(String, String)>,
    /// Chunks of kinds that rbx-dom does not know.
    pub foreign: Vec<([u8; 4], Vec<u8>)>,
    pub uses_zstd: bool,
}

pub struct Class {
    pub id: u32,
    pub name: Ustr,
    pub is_service: bool,
    pub count: usize,
    pub chunk: Vec<u8>,
}

/// One property of every instance of one class.
#[derive(PartialEq)]
pub struct Column {
    pub class: Ustr,
    pub name: Ustr,
    pub kind: u8,
    pub values: Vec<u8>,
}

impl Column {
    /// Its values may hold the numbers of instances or shared strings, which change on writing.
    pub fn is_link(&self) -> bool {
        matches!(self.kind, 0x13 | 0x1c | 0x22)
    }

    /// rbx-dom can read its type.
    pub fn is_known(&self) -> bool {
        matches!(self.kind, 0x01..=0x0e | 0x10 | 0x12..=0x1c | 0x1e..=0x22)
    }

    pub fn chunk(&self, class: u32) -> Vec<u8> {
        let name = with_length(&self.name);
        [&class.to_le_bytes()[..], &name, &[self.kind], &self.values].concat()
    }
}

impl Chunks {
    pub fn split(bytes: &[u8]) -> Result<Self, String> {
        let frames = framing::split(bytes)?;
        let unpacked: Result<Vec<_>, _> = frames.par_iter().map(Frame::unpack).collect();
        let mut chunks = Self {
            uses_zstd: frames.iter().any(Frame::is_zstd),
            ..Self::default()
        };
        let mut classes = HashMap::new();
        for (frame, data) in frames.iter().zip(unpacked?) {
            chunks.add(frame.name, data, &mut classes)?;
        }
        let names: UstrSet = chunks.classes.iter().map(|class| class.name).collect();
        if names.len() != chunks.classes.len() {
            return Err("it is damaged: a class is in it twice".to_owned());
        }
        Ok(chunks)
    }

    /// `classes` has the position in `self.classes` of each id.
    fn add(
        &mut self,
        name: [u8; 4],
        mut data: Vec<u8>,
        classes: &mut HashMap<usize, usize>,
    ) -> Result<(), String> {
        let mut cursor = Cursor(&data);
        match &name {
            b"INST" => {
                let ClassHead {
                    id,
                    name,
                    is_service,
                    count,
                } = ClassHead::of(&data)?;
                let name = ustr(name);
                classes.insert(id, self.classes.len());
                self.classes.push(Class {
                    id: id as u32,
                    name,
                    is_service,
                    count,
                    chunk: data,
                });
            }
            b"PROP" => {
                let class = classes.get(&cursor.number()?).map(|at| &self.classes[*at]);
                let class = class.ok_or("a property in it belongs to no class")?;
                let name = ustr(cursor.text()?);
                // Roblox, too, passes over a column with no type.
                if let Some((&kind, values)) = cursor.0.split_first().filter(|_| class.count > 0) {
                    let start = data.len() - values.len();
                    data.drain(..start);
                    self.columns.push(Column {
                        class: class.name,
                        name,
                        kind,
                        values: data,
                    });
                }
            }
            b"META" => {
                for _ in 0..cursor.number()? {
                    self.meta
                        .push((cursor.text()?.to_owned(), cursor.text()?.to_owned()));
                }
            }
            b"SSTR" => self.shared_strings = Some(data),
            b"PRNT" => self.parents = data,
            _ => self.foreign.push((name, data)),
        }
        Ok(())
    }

    pub fn instance_count(&self) -> usize {
        self.classes.iter().map(|class| class.count).sum()
    }
}

pub fn with_length(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
}

#[derive(Clone, Copy)]
pub enum Packing {
    None,
    Lz4,
    Zstd,
}

pub fn frame(name: &[u8; 4], data: &[u8], packing: Packing) -> Vec<u8> {
    let body: Cow<[u8]> = match packing {
        Packing::None => data.into(),
        Packing::Lz4 => lz4_flex::block::compress(data).into(),
        Packing::Zstd => (zstd::bulk::compress(data, 0).expect("memory can be compressed")).into(),
    };
    let packed = if matches!(packing, Packing::None) {
        0
    } else {
        body.len()
    };
    let lengths = [packed, data.len(), 0].map(|length| (length as u32).to_le_bytes());
    [name, lengths.as_flattened(), &body].concat()
}

/// A whole file with these classes, made of their frames.
pub fn join(classes: &[Class], frames: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let instances = classes.iter().map(|class| class.count).sum();
    let counts = [classes.len(), instances, 0, 0].map(|count| (count as u32).to_le_bytes());
    let mut file = [MAGIC, SIGNATURE, counts.as_flattened()].concat();
    let end = frame(&END, b"</roblox>", Packing::None);
    for frame in frames.into_iter().chain([end]) {
        file.extend_from_slice(&frame);
    }
    file
}
