//! `PhysicalProperties`.

use rbx_types::CustomPhysicalProperties;

use super::materials;
use crate::binding::{Args, Builder, Datatype, Fault, Outcome};
use crate::{EnumItem, digits};

/// Each number's name and the range that it is clamped to, in the constructor's order.
const NUMBERS: [(&str, f32, f32); 5] = [
    ("Density", 0.0001, 100.0),
    ("Friction", 0.0, 2.0),
    ("Elasticity", 0.0, 1.0),
    ("FrictionWeight", 0.0, 100.0),
    ("ElasticityWeight", 0.0, 100.0),
];
const DEFAULT_ABSORPTION: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PhysicalProperties {
    numbers: [f32; 5],
    /// Roblox does not publish it for its materials.
    absorption: Option<f32>,
}

impl Datatype for PhysicalProperties {
    const NAME: &'static str = "PhysicalProperties";

    fn define(properties: &mut Builder<Self>) {
        properties.function("new", |args| match args.remaining() {
            1 => of_material(args.item("Material")?),
            _ => custom(args),
        });
        for (position, (name, ..)) in NUMBERS.into_iter().enumerate() {
            properties.field(name, move |this| this.numbers[position]);
        }
        properties.checked_field("AcousticAbsorption", |this| {
            let gap = || {
                Fault::NotSimulated("PhysicalProperties.AcousticAbsorption of a material".into())
            };
            this.absorption.ok_or_else(gap)
        });
        properties.comparable();
        properties.text(|this| digits::exact(this.numbers.into_iter().chain(this.absorption)));
    }
}

fn of_material(material: EnumItem) -> Outcome<PhysicalProperties> {
    let gap = || Fault::NotSimulated(format!("PhysicalProperties.new({material})"));
    Ok(PhysicalProperties {
        numbers: materials::physics(material.name()).ok_or_else(gap)?,
        absorption: None,
    })
}

fn custom(args: &mut Args) -> Outcome<PhysicalProperties> {
    let mut numbers: [f32; 5] = [
        args.next()?,
        args.next()?,
        args.next()?,
        args.or(1.0)?,
        args.or(1.0)?,
    ];
    for (number, (_, min, max)) in numbers.iter_mut().zip(NUMBERS) {
        *number = number.clamp(min, max);
    }
    let absorption = Some(args.or(DEFAULT_ABSORPTION)?.clamp(0.0, 1.0));
    Ok(PhysicalProperties {
        numbers,
        absorption,
    })
}

impl From<CustomPhysicalProperties> for PhysicalProperties {
    fn from(stored: CustomPhysicalProperties) -> Self {
        Self {
            numbers: [
                stored.density(),
                stored.friction(),
                stored.elasticity(),
                stored.friction_weight(),
                stored.elasticity_weight(),
            ],
            absorption: Some(stored.acoustic_absorption()),
        }
    }
}

impl From<PhysicalProperties> for CustomPhysicalProperties {
    fn from(properties: PhysicalProperties) -> Self {
        let [
            density,
            friction,
            elasticity,
            friction_weight,
            elasticity_weight,
        ] = properties.numbers;
        let absorption = properties.absorption.unwrap_or(DEFAULT_ABSORPTION);
        Self::new(
            density,
            friction,
            elasticity,
            friction_weight,
            elasticity_weight,
            absorption,
        )
    }
}
