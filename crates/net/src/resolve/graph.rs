//! Builds the graph of types within the limits, and fills in generics, each instance once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    limits,
    model::{Field, Reference, Type, TypeId, Types, Variant},
};

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    TooDeep,
    TooLarge,
    OptionalInMap,
}

#[derive(Clone, Copy, Default)]
pub struct Measure {
    depth: usize,
    /// The names and types that it takes to write it down.
    written: usize,
    has_parameter: bool,
    /// It holds an Instance or an `unknown`, which travel beside the bytes.
    pub has_reference: bool,
}

#[derive(Default)]
pub struct Graph {
    pub types: Types,
    measures: Vec<Measure>,
    /// By declaration.
    bodies: Vec<TypeId>,
    instances: FxHashMap<Reference, TypeId>,
    unnamed: FxHashMap<Type, TypeId>,
    spent: usize,
}

impl Graph {
    pub fn measure(&self, id: TypeId) -> Measure {
        self.measures[id.index()]
    }

    pub fn is_full(&self) -> bool {
        self.spent > limits::PARTS
    }

    pub fn spend(&mut self, parts: usize) -> Result<(), Fault> {
        self.spent += parts;
        if self.is_full() {
            Err(Fault::TooLarge)
        } else {
            Ok(())
        }
    }

    pub fn declare(&mut self, body: TypeId) {
        self.bodies.push(body);
    }

    pub fn add(&mut self, ty: Type) -> Result<TypeId, Fault> {
        if let Some(&known) = self.unnamed.get(&ty) {
            return self.spend(self.measure(known).written).map(|()| known);
        }
        let is_optional = |id: &TypeId| matches!(self.types[*id], Type::Optional(_));
        match &ty {
            Type::Optional(inner) if is_optional(inner) => Ok(*inner),
            Type::Map { key, value, .. } if is_optional(key) || is_optional(value) => {
                Err(Fault::OptionalInMap)
            }
            _ => {
                let mut measure = self.around(&ty.parts());
                measure.has_parameter |= matches!(ty, Type::Parameter(_));
                measure.has_reference |= matches!(ty, Type::Instance { .. } | Type::Unknown);
                measure.written += match &ty {
                    Type::Enum(names) | Type::Set(names) => names.len(),
                    Type::Tagged { variants, .. } => variants.len(),
                    _ => 0,
                };
                let id = self.push(ty.clone(), None, measure)?;
                self.unnamed.insert(ty, id);
                Ok(id)
            }
        }
    }

    /// A use of a declaration.
    pub fn instance(&mut self, reference: Reference) -> Result<TypeId, Fault> {
        if let Some(known) = self.instances.get(&reference) {
            return Ok(*known);
        }
        // Filling in a body that is an alias recurses, so each declaration's depth counts that too.
        let body = self.fill(self.bodies[reference.declaration], &reference.arguments)?;
        let (arguments, inner) = (self.around(&reference.arguments), self.measure(body));
        let is_generic_alias =
            self.types.reference(body).is_some() && !reference.arguments.is_empty();
        let measure = Measure {
            depth: arguments
                .depth
                .max(inner.depth + usize::from(is_generic_alias)),
            has_reference: inner.has_reference,
            ..arguments
        };
        let id = self.push(self.types[body].clone(), Some(reference.clone()), measure)?;
        self.instances.insert(reference, id);
        Ok(id)
    }

    /// The measure of a type that is made of these.
    fn around(&self, parts: &[TypeId]) -> Measure {
        let alone = Measure {
            depth: 1,
            written: 1,
            ..Measure::default()
        };
        parts
            .iter()
            .map(|id| self.measure(*id))
            .fold(alone, |all, part| Measure {
                depth: all.depth.max(part.depth + 1),
                written: all.written + part.written,
                has_parameter: all.has_parameter || part.has_parameter,
                has_reference: all.has_reference || part.has_reference,
            })
    }

    fn push(
        &mut self,
        ty: Type,
        reference: Option<Reference>,
        measure: Measure,
    ) -> Result<TypeId, Fault> {
        if measure.depth > limits::NESTING {
            return Err(Fault::TooDeep);
        }
        self.spend(measure.written + reference.as_ref().map_or(0, |_| ty.parts().len()))?;
        self.measures.push(measure);
        Ok(self.types.add(ty, reference))
    }

    /// `id` with each parameter replaced by its argument.
    fn fill(&mut self, id: TypeId, arguments: &[TypeId]) -> Result<TypeId, Fault> {
        if !self.measure(id).has_parameter {
            return Ok(id);
        }
        self.spend(1)?;
        if let Some(mut reference) = self.types.reference(id).cloned() {
            for argument in &mut reference.arguments {
                *argument = self.fill(*argument, arguments)?;
            }
            return self.instance(reference);
        }
        let filled = match self.types[id].clone() {
            Type::Parameter(index) => return Ok(arguments[index]),
            Type::Optional(inner) => Type::Optional(self.fill(inner, arguments)?),
            Type::Array { item, length } => Type::Array {
                item: self.fill(item, arguments)?,
                length,
            },
            Type::Map { key, value, length } => Type::Map {
                key: self.fill(key, arguments)?,
                value: self.fill(value, arguments)?,
                length,
            },
            Type::Struct(fields) => Type::Struct(self.fill_fields(&fields, arguments)?),
            Type::Tagged { tag, variants } => {
                let variants = variants.iter().map(|variant| {
                    let fields = self.fill_fields(&variant.fields, arguments)?;
                    Ok(Variant {
                        name: variant.name.clone(),
                        fields,
                    })
                });
                Type::Tagged {
                    tag,
                    variants: variants.collect::<Result<_, _>>()?,
                }
            }
            other => other,
        };
        self.add(filled)
    }

    fn fill_fields(
        &mut self,
        fields: &[Field],
        arguments: &[TypeId],
    ) -> Result<Arc<[Field]>, Fault> {
        let filled = fields.iter().map(|field| {
            let ty = self.fill(field.ty, arguments)?;
            Ok(Field {
                name: field.name.clone(),
                ty,
            })
        });
        filled.collect()
    }
}
