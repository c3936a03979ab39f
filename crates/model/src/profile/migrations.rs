//! The numbered list of migrations.

use full_moon::ast::{Ast, Field};

use super::{
    ProfileFault, fault,
    module::{Module, span_of},
};

/// How many there are, which is the profile's version.
pub fn count_migrations(ast: &Ast) -> Result<u32, ProfileFault> {
    let mut count = 0;
    for field in Module::new(ast).returned_table()?.fields() {
        count += 1;
        let is_in_place = matches!(field, Field::ExpressionKey { key, .. }
            if key.to_string().trim() == count.to_string());
        if !is_in_place {
            return Err(fault(
                span_of(field),
                format!("this should be `[{count}] = function(data)`"),
                "number migrations from 1, in order, and never remove one",
            ));
        }
    }
    Ok(count)
}
