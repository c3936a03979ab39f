//! The framing of a binary place: which chunks it has, and which class and property each is for.
//! What a chunk holds past those names is rbx-dom's business.

use std::{borrow::Cow, collections::HashMap};

use rayon::prelude::*;
use rbx_dom_weak::{Ustr, UstrSet, ustr};

pub const MAGIC: &[u8] = b"<roblox!";
/// What follows the magic: bytes that a text conversion would change, and the format's version.
const SIGNATURE: &[u8] = b"\x89\xff\r\n\x1a\n\0\0";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
const END: [u8; 4] = *b"END\0";

const UNPACKED_LIMIT: usize = 2 << 30;
const INSTANCE_LIMIT: usize = 5_000_000;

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

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        let taken = self.0.split_off(..count);
        taken.ok_or_else(|| "it is cut short, or damaged".to_owned())
    }

    fn four(&mut self) -> Result<[u8; 4], String> {
        Ok(self.take(4)?.try_into().expect("four bytes were taken"))
    }

    fn number(&mut self) -> Result<usize, String> {
        Ok(u32::from_le_bytes(self.four()?) as usize)
    }

    fn text(&mut self) -> Result<&'a str, String> {
        let length = self.number()?;
        str::from_utf8(self.take(length)?).map_err(|_| "a name in it is damaged".to_owned())
    }
}

struct Frame<'a> {
    name: [u8; 4],
    is_packed: bool,
    length: usize,
    body: &'a [u8],
}

impl Frame<'_> {
    fn is_zstd(&self) -> bool {
        self.is_packed && self.body.starts_with(ZSTD_MAGIC)
    }

    fn unpack(&self) -> Result<Vec<u8>, String> {
        let data = match (self.is_packed, self.is_zstd()) {
            (false, _) => Some(self.body.to_vec()),
            (_, true) => zstd::bulk::decompress(self.body, self.length).ok(),
            _ => lz4_flex::block::decompress(self.body, self.length).ok(),
        };
        (data.filter(|data| data.len() == self.length))
            .ok_or_else(|| format!("a {} chunk in it is damaged", self.name.escape_ascii()))
    }
}

fn frames<'a>(file: &mut Cursor<'a>) -> Result<Vec<Frame<'a>>, String> {
    let (mut frames, mut total) = (Vec::new(), 0);
    loop {
        let (name, packed, length) = (file.four()?, file.number()?, file.number()?);
        let is_named = |byte: &u8| *byte == 0 || byte.is_ascii_alphanumeric();
        if file.number()? != 0 || !name.iter().all(is_named) {
            return Err("a chunk's header in it is damaged".to_owned());
        }
        let is_packed = packed > 0;
        let body = file.take(if is_packed { packed } else { length })?;
        total += length;
        if total > UNPACKED_LIMIT {
            return Err(format!(
                "it is damaged, or unpacks to over {} GiB",
                UNPACKED_LIMIT >> 30
            ));
        }
        if name == END {
            return Ok(frames);
        }
        frames.push(Frame {
            name,
            is_packed,
            length,
            body,
        });
    }
}

impl Chunks {
    pub fn split(bytes: &[u8]) -> Result<Self, String> {
        let mut file = Cursor(&bytes[MAGIC.len()..]);
        if file.take(SIGNATURE.len())? != SIGNATURE {
            return Err(
                "its header is damaged, as happens when git converts its line endings".to_owned(),
            );
        }
        let counts = (file.number()?, file.number()?);
        file.take(8)?;
        let frames = frames(&mut file)?;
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
        if counts != (names.len(), chunks.instance_count()) || names.len() != chunks.classes.len() {
            return Err("it does not hold the instances that its header promises".to_owned());
        }
        if counts.1 > INSTANCE_LIMIT {
            return Err(format!("it holds over {INSTANCE_LIMIT} instances"));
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
                let (id, name) = (cursor.number()?, ustr(cursor.text()?));
                let (is_service, count) = (cursor.take(1)? != [0], cursor.number()?);
                cursor.take(count * 4)?;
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
