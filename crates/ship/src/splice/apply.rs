//! Making the spliced tree. The place that was read stays as it is, for the proof.

use rbx_dom_weak::{
    Instance, InstanceBuilder, Ustr, UstrMap, WeakDom,
    types::{BinaryString, Ref, Variant},
    ustr,
};

use super::{Splice, plan::Match};
use crate::{
    Format, Refusal,
    place::{
        ROW,
        schema::{ATTRIBUTES, Schema, TAGS},
        values,
    },
};

struct Builder<'a> {
    splice: &'a Splice<'a>,
    schema: Schema,
    dom: WeakDom,
    row: Ustr,
    has_xml: bool,
}

pub fn apply(splice: &Splice) -> Result<WeakDom, Refusal> {
    let root = splice.place.dom.root();
    let mut builder = Builder {
        splice,
        schema: Schema::default(),
        dom: WeakDom::new(InstanceBuilder::new(root.class).with_referent(root.referent())),
        row: ustr(ROW),
        has_xml: [splice.format, splice.place.format()].contains(&Format::Xml),
    };
    builder
        .dom
        .reserve(splice.place.chunks.map_or(0, |it| it.instance_count()));
    builder.fill(root)?;
    for node in splice.plan.added() {
        let instance = builder.dom.get_by_ref_mut(node.id).expect("it was added");
        for value in instance.properties.values_mut() {
            values::retarget(value, |id| splice.plan.moved(id));
        }
    }
    Ok(builder.dom)
}

impl Builder<'_> {
    fn fill(&mut self, parent: &Instance) -> Result<(), Refusal> {
        let Splice { place, plan, .. } = self.splice;
        for child in place.children(parent) {
            let id = child.referent();
            if plan.gone.contains(&id) {
                continue;
            }
            let properties = self.properties(child)?;
            let builder = InstanceBuilder::new(child.class).with_name(&child.name);
            self.dom
                .insert(parent.referent(), builder.with_referent(id));
            // Set afterwards, since inserting would replace a UniqueId that repeats.
            self.dom
                .get_by_ref_mut(id)
                .expect("it was inserted")
                .properties = properties;
            self.fill(child)?;
        }
        for node in plan
            .matched
            .get(&parent.referent())
            .iter()
            .flat_map(|it| &it.added)
        {
            node.insert_into(&mut self.dom, parent.referent());
        }
        Ok(())
    }

    fn properties(&mut self, instance: &Instance) -> Result<UstrMap<Variant>, Refusal> {
        let plan = &self.splice.plan;
        let mut properties = instance.properties.clone();
        properties.remove(&self.row);
        if self.splice.code_classes.contains(&instance.class) {
            self.schema.modernise(instance.class, &mut properties);
        } else if self.has_xml {
            self.schema.retype(instance.class, &mut properties);
        }
        if let Some(matched) = plan.matched.get(&instance.referent()) {
            self.overlay(instance.referent(), matched, &mut properties)?;
        }
        for value in properties.values_mut() {
            values::retarget(value, |id| plan.moved(id));
        }
        Ok(properties)
    }

    fn overlay(
        &self,
        id: Ref,
        matched: &Match,
        properties: &mut UstrMap<Variant>,
    ) -> Result<(), Refusal> {
        properties.retain(|name, _| !matched.reset.contains(name));
        for (name, ours) in &matched.node.properties {
            let theirs = properties.get(name);
            let value = match name.as_str() {
                _ if self.splice.is_builders_link(ours, theirs) => continue,
                ATTRIBUTES if matched.is_shared => merged_attributes(theirs, ours).ok_or_else(|| {
                    let path = self.splice.place.path(id);
                    Refusal::new(
                        format!("the project sets attributes of {path}, which has some of a type that rbx-dom does not know"),
                        "set them in Studio instead, or upgrade Conductor",
                    )
                })?,
                TAGS if matched.is_shared => merged_tags(theirs, ours),
                _ => ours.clone(),
            };
            properties.insert(*name, value);
        }
        Ok(())
    }
}

fn merged_attributes(theirs: Option<&Variant>, ours: &Variant) -> Option<Variant> {
    let mut all = values::attributes(theirs)?;
    all.extend(values::attributes(Some(ours))?);
    Some(BinaryString::from(values::bytes(&all.into())?.into_owned()).into())
}

fn merged_tags(theirs: Option<&Variant>, ours: &Variant) -> Variant {
    let (mut all, mut new) = (values::tags(theirs), values::tags(Some(ours)));
    new.retain(|tag| !all.contains(tag));
    all.append(&mut new);
    BinaryString::from(all.join(&0)).into()
}
