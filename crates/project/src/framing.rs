//! The framing of a binary place or model: its header, and where each chunk lies.

use crate::limits::{INSTANCES, UNPACKED_SIZE};

pub const MAGIC: &[u8] = b"<roblox!";
/// What follows the magic: bytes that a text conversion would change, and the format's version.
pub const SIGNATURE: &[u8] = b"\x89\xff\r\n\x1a\n\0\0";
pub const END: [u8; 4] = *b"END\0";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

/// What is left to read.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        let taken = self.0.split_off(..count);
        taken.ok_or_else(|| "it is cut short, or damaged".to_owned())
    }

    fn four(&mut self) -> Result<[u8; 4], String> {
        Ok(self.take(4)?.try_into().expect("four bytes were taken"))
    }

    pub fn number(&mut self) -> Result<usize, String> {
        Ok(u32::from_le_bytes(self.four()?) as usize)
    }

    pub fn text(&mut self) -> Result<&'a str, String> {
        let length = self.number()?;
        str::from_utf8(self.take(length)?).map_err(|_| "a name in it is damaged".to_owned())
    }
}

/// A chunk as it is stored.
pub struct Frame<'a> {
    pub name: [u8; 4],
    is_packed: bool,
    length: usize,
    body: &'a [u8],
}

impl Frame<'_> {
    pub fn is_zstd(&self) -> bool {
        self.is_packed && self.body.starts_with(ZSTD_MAGIC)
    }

    pub fn unpack(&self) -> Result<Vec<u8>, String> {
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
        if total > UNPACKED_SIZE {
            return Err(format!(
                "it is damaged, or unpacks to over {} GiB",
                UNPACKED_SIZE >> 30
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

/// The start of an INST chunk.
pub struct ClassHead<'a> {
    pub id: usize,
    pub name: &'a str,
    pub is_service: bool,
    pub count: usize,
}

impl<'a> ClassHead<'a> {
    pub fn of(chunk: &'a [u8]) -> Result<Self, String> {
        let mut cursor = Cursor(chunk);
        let head = Self {
            id: cursor.number()?,
            name: cursor.text()?,
            is_service: cursor.take(1)? != [0],
            count: cursor.number()?,
        };
        cursor.take(head.count * 4)?;
        Ok(head)
    }
}

/// The chunks of a file that starts with [`MAGIC`], once they are known to hold what its header says.
/// rbx-dom sets memory aside on the header's word, and aborts when there is not that much.
pub fn split(bytes: &[u8]) -> Result<Vec<Frame<'_>>, String> {
    let mut file = Cursor(&bytes[MAGIC.len()..]);
    if file.take(SIGNATURE.len())? != SIGNATURE {
        return Err(
            "its header is damaged, as happens when git converts its line endings".to_owned(),
        );
    }
    let promised = (file.number()?, file.number()?);
    file.take(8)?;
    let frames = frames(&mut file)?;
    let (mut classes, mut instances) = (0, 0);
    for frame in frames.iter().filter(|it| it.name == *b"INST") {
        classes += 1;
        instances += ClassHead::of(&frame.unpack()?)?.count;
    }
    if promised != (classes, instances) {
        return Err("it does not hold the instances that its header promises".to_owned());
    }
    if instances > INSTANCES {
        return Err(format!("it holds over {INSTANCES} instances"));
    }
    Ok(frames)
}
