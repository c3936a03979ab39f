//! A binder's class makes objects that have no `Destroy`.
//!
//! All is well until the first tagged instance leaves. The binder then fails, and whatever the object
//! connected or made stays behind.
//!
//! ```lua
//! function Door.new(model)
//!     return setmetatable({}, Door)
//! end
//!
//! function Door:Destroy() end -- wrong without this
//!
//! return Binder.new("Door", Door)
//! ```
//!
//! The rule is silent when the class inherits, or when `new` returns something that it did not make.

use conductor_diagnostic::Diagnostic;
use conductor_model::{Binding, BoundClass, Script};

use super::Context;

pub const NAME: &str = "missing-destroy";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let report = |(script, binding): (&Script, &Binding)| {
        let message = "the objects of this binder's class have no `Destroy`";
        Diagnostic::error(NAME, script.file.locate(binding.span.clone()), message)
            .help("add a `Destroy` method that undoes what `new` does, or inherit from BaseObject")
    };
    let faulty = cx
        .program
        .bindings()
        .filter(|(script, it)| lacks_destroy(cx, script, it) == Some(true));
    faulty.map(report).collect()
}

fn lacks_destroy(cx: &Context, script: &Script, binding: &Binding) -> Option<bool> {
    let (home, constructor) = match binding.class {
        BoundClass::Local(function) => (script, function),
        BoundClass::Module(id) => {
            let (require, target) = script.require(id);
            let (home, exports) = cx.program.exports(cx.program.provider(target)?)?;
            let is_added = require.reshaped || require.writes.iter().any(|name| name == "Destroy");
            (
                home,
                exports
                    .named("new")
                    .last()?
                    .function
                    .filter(|_| !is_added)?,
            )
        }
        BoundClass::Unknown => return None,
    };
    Some(home.model.indestructible.contains(&constructor))
}
