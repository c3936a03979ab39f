//! `Content`.

use super::enum_item::known;
use crate::binding::{Builder, Datatype, Fault, Instance};

#[derive(Clone, PartialEq)]
pub(crate) enum Content {
    None,
    Uri(String),
    Object(Instance),
}

impl Datatype for Content {
    const NAME: &'static str = "Content";

    fn define(content: &mut Builder<Self>) {
        content.constant("none", || Self::None);
        content.function("fromUri", |args| {
            Ok(Self::from_uri(&args.next::<String>()?))
        });
        content.function("fromObject", |args| args.next().map(Self::Object));
        content.function("fromAssetId", |args| match args.next::<f64>()? {
            0.0 => Ok(Self::None),
            id if id.is_finite() => Ok(Self::Uri(format!("rbxassetid://{id}"))),
            _ => Err(Fault::message("An asset id must be a finite number")),
        });
        content.field("SourceType", |this| {
            known("ContentSourceType", this.source_type())
        });
        content.field("Uri", |this| match this {
            Self::Uri(uri) => Some(uri),
            _ => None,
        });
        content.field("Object", |this| match this {
            Self::Object(object) => Some(object),
            _ => None,
        });
        // No constructor makes opaque content.
        content.field("Opaque", |_| None::<bool>);
        content.comparable();
        content.text(|this| match &this {
            Self::Uri(uri) => format!("Content{{SourceType=Uri, Uri={uri}}}"),
            _ => format!("Content{{SourceType={}}}", this.source_type()),
        });
    }
}

impl Content {
    pub fn from_uri(uri: &str) -> Self {
        match uri {
            "" => Self::None,
            _ => Self::Uri(uri.into()),
        }
    }

    fn source_type(&self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Uri(_) => "Uri",
            Self::Object(_) => "Object",
        }
    }
}
