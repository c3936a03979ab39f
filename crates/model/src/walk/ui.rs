//! Where code handles GUI instances, and where it writes a patch that loses a key.

use std::ops::Range;

use full_moon::ast::{Expression, Field, FunctionArgs};

use super::{Walk, expressions::literal, value::Value};
use crate::{
    GuiUse,
    syntax::{bare, span_of},
};

impl<'a> Walk<'a> {
    /// `name` is indexed, or is what a method is asked to find.
    pub(super) fn note_player_gui(&mut self, name: &str, span: &Range<usize>) {
        if name == "PlayerGui" {
            self.model.gui_uses.push((GuiUse::PlayerGui, span.clone()));
        }
    }

    /// `class` is given to `Instance.new`.
    pub(super) fn note_creation(&mut self, class: Value<'a>, span: &Range<usize>) {
        let Value::Text(class) = class else { return };
        let mut ancestry = conductor_api::api().ancestry(class);
        if ancestry.any(|(name, _)| matches!(name, "GuiBase2d" | "UIBase")) {
            let creation = GuiUse::Creation(class.to_owned());
            self.model.gui_uses.push((creation, span.clone()));
        }
    }

    /// `written` is given to a method called `patch`.
    pub(super) fn note_patch(&mut self, written: &'a FunctionArgs) {
        let table = match written {
            FunctionArgs::TableConstructor(table) => table,
            FunctionArgs::Parentheses { arguments, .. } => {
                match arguments.iter().next().map(bare) {
                    Some(Expression::TableConstructor(table)) => table,
                    _ => return,
                }
            }
            _ => return,
        };
        for field in table.fields() {
            if let Field::NameKey { value, .. } | Field::ExpressionKey { value, .. } = field
                && let Expression::Symbol(token) = bare(value)
                && literal(token) == Value::Nil
            {
                self.model.nil_patches.push(span_of(field));
            }
        }
    }
}
