//! rbx_binary writes a rotation that is nearly along the world's axes as one that is exactly so. To
//! keep such a rotation, it is written as a marker, which is then overwritten with its numbers.

use rbx_dom_weak::{
    WeakDom,
    types::{Matrix3, Variant, Vector3},
};

use super::chunks::{CFRAME, Column, OPTIONAL_CFRAME};

/// Eight numbers that no rotation has. The ninth is a position among the [`Hidden`].
const MARKER: &[u8; 32] = b"Conductor hid a rotation here!!!";

/// As they are stored.
type Numbers = [[u8; 4]; 9];

pub struct Hidden(Vec<Numbers>);

impl Hidden {
    pub fn take_from(dom: &mut WeakDom) -> Self {
        let mut found = Vec::new();
        for instance in dom.descendants() {
            for (name, value) in &instance.properties {
                if let Variant::CFrame(frame) | Variant::OptionalCFrame(Some(frame)) = value
                    && let Some(id) = frame.orientation.to_basic_rotation_id()
                    && Matrix3::from_basic_rotation_id(id)
                        .is_ok_and(|it| numbers(it) != numbers(frame.orientation))
                {
                    found.push((instance.referent(), *name));
                }
            }
        }
        let mut hidden = Vec::new();
        for (id, name) in found {
            let value = dom
                .get_by_ref_mut(id)
                .and_then(|it| it.properties.get_mut(&name));
            if let Some(Variant::CFrame(frame) | Variant::OptionalCFrame(Some(frame))) = value {
                let rotation =
                    std::mem::replace(&mut frame.orientation, marker(hidden.len() as u32));
                hidden.push(numbers(rotation));
            }
        }
        Self(hidden)
    }

    pub fn put_back(&self, column: &mut Column) {
        if self.0.is_empty() || ![CFRAME, OPTIONAL_CFRAME].contains(&column.kind) {
            return;
        }
        for at in 0..column.values.len() {
            let rest = column.values[at..].strip_prefix(MARKER);
            let position = rest
                .and_then(|rest| rest.first_chunk())
                .map(|it| u32::from_le_bytes(*it));
            if let Some(numbers) = position.and_then(|position| self.0.get(position as usize)) {
                column.values[at..][..size_of::<Numbers>()].copy_from_slice(numbers.as_flattened());
            }
        }
    }
}

fn numbers(Matrix3 { x, y, z }: Matrix3) -> Numbers {
    [x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z].map(f32::to_le_bytes)
}

fn marker(position: u32) -> Matrix3 {
    let number = |at: usize| {
        MARKER
            .as_chunks()
            .0
            .get(at)
            .map_or(f32::from_bits(position), |it| f32::from_le_bytes(*it))
    };
    let row = |at| Vector3::new(number(at), number(at + 1), number(at + 2));
    Matrix3::new(row(0), row(3), row(6))
}
