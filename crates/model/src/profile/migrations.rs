//! The numbered list of migrations.

use full_moon::ast::{Ast, Field, Stmt};

use super::{ProfileFault, fault, module::Module};
use crate::syntax::span_of;

const HELP: &str = "list migrations in the returned table, from 1, in order, and never remove one";

/// How many there are, which is the profile's version.
pub fn count_migrations(ast: &Ast) -> Result<u32, ProfileFault> {
    let mut statements = ast.nodes().stmts();
    if let Some(it) =
        statements.find(|it| matches!(it, Stmt::Assignment(_) | Stmt::FunctionCall(_)))
    {
        let message = "this may add a migration that cannot be counted without running it";
        return Err(fault(span_of(it), message, HELP));
    }
    let (mut count, mut unnumbered) = (0, 0);
    for field in Module::new(ast).returned_table()?.fields() {
        count += 1;
        let is_in_place = match field {
            Field::ExpressionKey { key, .. } => key.to_string().trim() == count.to_string(),
            // Luau numbers these from 1, whatever else the table has.
            Field::NoKey(_) => {
                unnumbered += 1;
                unnumbered == count
            }
            _ => false,
        };
        if !is_in_place {
            let message = format!("this should be `[{count}] = function(data)`");
            return Err(fault(span_of(field), message, HELP));
        }
    }
    Ok(count)
}
