//! `Font`.

use rbx_types::{Font, FontStyle, FontWeight};

use super::enum_item::known;
use crate::binding::{Args, Builder, Datatype, Fault, Outcome};
use crate::{Enum, EnumItem};

impl Datatype for Font {
    const NAME: &'static str = "Font";

    fn define(font: &mut Builder<Self>) {
        font.function("new", |args| with_face(&args.next::<String>()?, args));
        font.function("fromId", |args| {
            with_face(&format!("rbxassetid://{}", args.next::<i64>()?), args)
        });
        font.function("fromName", |args| {
            let name: String = args.next()?;
            if !name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
            {
                return Err(Fault::Message(format!("'{name}' is not a valid font name")));
            }
            with_face(&family_file(&name), args)
        });
        font.function("fromEnum", |args| {
            font_of(args.item("Font")?)
                .ok_or_else(|| Fault::message("Enum.Font.Unknown has no Font"))
        });
        font.stored("Family", |this| &mut this.family);
        font.property(
            "Weight",
            |this| weight_item(&this),
            |this, args| {
                this.weight = weight(args.item("FontWeight")?);
                Ok(())
            },
        );
        font.property(
            "Style",
            |this| style_item(&this),
            |this, args| {
                this.style = style(args.item("FontStyle")?);
                Ok(())
            },
        );
        font.property(
            "Bold",
            |this| this.weight.as_u16() >= FontWeight::SemiBold.as_u16(),
            |this, args| {
                this.weight = if args.next()? {
                    FontWeight::Bold
                } else {
                    FontWeight::Regular
                };
                Ok(())
            },
        );
        // A font that was read from a file also remembers its face, which is no part of its value.
        font.metamethod("__eq", |args| {
            let mut face = || {
                args.next()
                    .map(|font: Self| (font.family, font.weight, font.style))
            };
            Ok(face()? == face()?)
        });
        font.text(|this| {
            let Self {
                family,
                weight,
                style,
                ..
            } = this;
            format!("Font {{ Family = {family}, Weight = {weight:?}, Style = {style:?} }}")
        });
    }
}

/// The font that an item of `Enum.Font` stands for. `Unknown` has none.
pub fn font_of(item: EnumItem) -> Option<Font> {
    // `ExtraBold` comes before `Bold`, which it ends with.
    const FACES: [(&str, FontWeight, FontStyle); 8] = [
        ("ExtraBold", FontWeight::ExtraBold, FontStyle::Normal),
        ("Bold", FontWeight::Bold, FontStyle::Normal),
        ("Semibold", FontWeight::SemiBold, FontStyle::Normal),
        ("Black", FontWeight::Heavy, FontStyle::Normal),
        ("Medium", FontWeight::Medium, FontStyle::Normal),
        ("Light", FontWeight::Light, FontStyle::Normal),
        ("Italic", FontWeight::Regular, FontStyle::Italic),
        ("", FontWeight::Regular, FontStyle::Normal),
    ];
    let (stem, weight, style) = (FACES.into_iter()).find_map(|(suffix, weight, style)| {
        Some((item.name().strip_suffix(suffix)?, weight, style))
    })?;
    let family = match stem {
        "Unknown" => return None,
        "Antique" => "RomanAntique",
        "Arcade" => "PressStart2P",
        "Arial" => "Arimo",
        "Bodoni" => "AccanthisADFStd",
        "Cartoon" => "ComicNeueAngular",
        "Code" => "Inconsolata",
        "Fantasy" => "Balthazar",
        "Garamond" => "Guru",
        "Gotham" => "Montserrat",
        "Highway" => "HighwayGothic",
        "Legacy" => "LegacyArial",
        "SciFi" => "Zekton",
        "SourceSans" => "SourceSansPro",
        same => same,
    };
    Some(Font::new(&family_file(family), weight, style))
}

fn family_file(name: &str) -> String {
    format!("rbxasset://fonts/families/{name}.json")
}

fn with_face(family: &str, args: &mut Args) -> Outcome<Font> {
    let weight = weight(args.item_or("FontWeight", "Regular")?);
    Ok(Font::new(
        family,
        weight,
        style(args.item_or("FontStyle", "Normal")?),
    ))
}

fn weight(item: EnumItem) -> FontWeight {
    FontWeight::from_u16(item.value() as u16).unwrap_or_default()
}

fn style(item: EnumItem) -> FontStyle {
    FontStyle::from_u8(item.value() as u8).unwrap_or_default()
}

fn weight_item(font: &Font) -> Option<EnumItem> {
    Enum::named("FontWeight")?.by_value(font.weight.as_u16().into())
}

fn style_item(font: &Font) -> EnumItem {
    known(
        "FontStyle",
        if font.style == FontStyle::Italic {
            "Italic"
        } else {
            "Normal"
        },
    )
}
