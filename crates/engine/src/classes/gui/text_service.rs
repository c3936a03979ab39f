//! Measuring text that no object holds.

use conductor_datatypes::create;
use conductor_gui::{Source, measure_text};
use rbx_types::{Font, Variant};

use crate::{Call, InstanceId, Outcome, Vector2, classes::Behaviour, instance::Stored};

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[
            ("GetTextBoundsAsync", text_bounds),
            ("GetTextSize", text_size),
            // The player's preferred text size is always the default.
            ("GetTextSizeOffsetAsync", |call, _| call.give(0.0)),
        ],
        ..Behaviour::of("TextService")
    },
    Behaviour {
        defaults: &[
            ("Font", || Stored::Data(Font::default().into())),
            ("RichText", || false.into()),
            ("Size", || 20.0.into()),
            ("Text", || "".into()),
            ("Width", || 0.0.into()),
        ],
        ..Behaviour::of("GetTextBoundsParams")
    },
];

fn text_size(call: Call, _: InstanceId) -> Outcome {
    let (text, size) = (call.string(1)?, call.number(2)? as f32);
    let font = conductor_datatypes::font_of(call.item_of(3, "Font")?).unwrap_or_default();
    let frame: Vector2 = call.datatype(4, "Vector2")?;
    give(
        call,
        measure_text(&text, false, &font, size, limit(frame.x)),
    )
}

fn text_bounds(call: Call, _: InstanceId) -> Outcome {
    let it = call.engine.gui_object(call.instance(1)?);
    let (Some(Variant::Font(font)), "GetTextBoundsParams") =
        (call.engine.property(it.id, "Font"), it.class())
    else {
        return Err(call.miscast(1, "GetTextBoundsParams"));
    };
    let (size, width) = (it.number("Size"), limit(it.number("Width")));
    give(
        call,
        measure_text(&it.text("Text"), it.flag("RichText"), &font, size, width),
    )
}

/// A width of zero is no limit.
fn limit(width: f32) -> f32 {
    if width > 0.0 { width } else { f32::INFINITY }
}

fn give(call: Call, size: Vector2) -> Outcome {
    call.give(create(call.engine.lua(), size)?)
}
