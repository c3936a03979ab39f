//! One value in the several types that files and projects give it.

use std::borrow::Cow;

use rbx_dom_weak::types::{
    Attributes, BinaryString, BrickColor, Color3uint8, Content, ContentId, ContentType, Enum, Font,
    NetAssetRef, Ref, SharedString, Variant, VariantType as Type,
};

/// What is stored for a value that is stored as a string.
pub fn bytes(value: &Variant) -> Option<Cow<'_, [u8]>> {
    Some(match value {
        Variant::String(text) => text.as_bytes().into(),
        Variant::BinaryString(data) => Cow::Borrowed(data.as_ref()),
        Variant::ContentId(id) => id.as_str().as_bytes().into(),
        Variant::SharedString(shared) => shared.data().into(),
        Variant::NetAssetRef(shared) => shared.data().into(),
        Variant::Content(content) if content.as_object().is_none() => {
            content.as_uri().unwrap_or_default().as_bytes().into()
        }
        Variant::Tags(tags) => tags.encode().into(),
        Variant::MaterialColors(colors) => colors.encode().into(),
        Variant::Attributes(attributes) => {
            let mut data = Vec::new();
            attributes.to_writer(&mut data).ok()?;
            data.into()
        }
        _ => return None,
    })
}

/// `None` when they hold a type that rbx-dom does not know.
pub fn attributes(value: Option<&Variant>) -> Option<Attributes> {
    let data = value.and_then(bytes).unwrap_or_default();
    Attributes::from_reader(&*data).ok()
}

pub fn tags(value: Option<&Variant>) -> Vec<Vec<u8>> {
    let data = value.and_then(bytes).unwrap_or_default();
    let tags = data.split(|byte| *byte == 0).filter(|tag| !tag.is_empty());
    tags.map(<[u8]>::to_vec).collect()
}

pub fn target(value: &Variant) -> Option<Ref> {
    match value {
        Variant::Ref(target) => Some(*target),
        Variant::Content(content) => content.as_object(),
        _ => None,
    }
}

pub fn retarget(value: &mut Variant, moved: impl Fn(Ref) -> Ref) {
    match value {
        Variant::Ref(target) => *target = moved(*target),
        Variant::Content(content) => {
            if let ContentType::Object(target) = content.value_mut() {
                *target = moved(*target);
            }
        }
        _ => {}
    }
}

/// Empty, or nil: what any property of its type means by "not set".
pub fn is_blank(value: &Variant) -> bool {
    match value {
        Variant::Ref(target) => target.is_none(),
        Variant::UniqueId(id) => id.is_nil(),
        Variant::OptionalCFrame(frame) => frame.is_none(),
        _ => bytes(value).is_some_and(|data| data.is_empty()),
    }
}

/// Gives the value this type, if it can have it.
pub fn convert(value: &mut Variant, ty: Type) {
    if let Some(converted) = converted(value, ty) {
        *value = converted;
    }
}

fn converted(value: &Variant, ty: Type) -> Option<Variant> {
    let data = || bytes(value).map(Cow::into_owned);
    let text = || String::from_utf8(data()?).ok();
    Some(match (value, ty) {
        _ if value.ty() == ty => return None,
        (Variant::Int32(number), Type::Int64) => i64::from(*number).into(),
        (Variant::Float32(number), Type::Float64) => f64::from(*number).into(),
        (Variant::Int32(number), Type::BrickColor) => {
            BrickColor::from_number((*number).try_into().ok()?)?.into()
        }
        (Variant::BrickColor(color), Type::Int32) => (*color as i32).into(),
        (Variant::Color3(color), Type::Color3uint8) => Color3uint8::from(*color).into(),
        (Variant::EnumItem(item), Type::Enum) => Enum::from_u32(item.value).into(),
        (_, Type::String) => text()?.into(),
        (_, Type::ContentId) => ContentId::from(text()?).into(),
        (_, Type::Content) if is_blank(value) => Content::none().into(),
        (_, Type::Content) => Content::from_uri(text()?).into(),
        (_, Type::BinaryString) => BinaryString::from(data()?).into(),
        (_, Type::SharedString) => SharedString::new(data()?).into(),
        (_, Type::NetAssetRef) => NetAssetRef::new(data()?).into(),
        _ => return None,
    })
}

/// Whether `found` is `expected`, perhaps in the type that another format gives it.
pub fn same(expected: &Variant, found: &Variant) -> bool {
    match (expected, found) {
        _ if expected == found => true,
        // Only XML tells no cached face from an empty one.
        (Variant::Font(a), Variant::Font(b)) => {
            let face = |font: &Font| font.cached_face_id.clone().unwrap_or_default();
            (&a.family, a.weight, a.style, face(a)) == (&b.family, b.weight, b.style, face(b))
        }
        // NaN equals nothing, but prints alike.
        _ if expected.ty() == found.ty() => {
            bytes(expected).is_none() && format!("{expected:?}") == format!("{found:?}")
        }
        _ => converted(expected, found.ty()).is_some_and(|expected| expected == *found),
    }
}
