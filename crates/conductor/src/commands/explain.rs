use conductor_check::catalog;

use crate::output::{self, Exit};

/// Say what a rule finds, why it matters and what to do, or list the rules
#[derive(clap::Args)]
pub struct Explain {
    /// The name in a finding's brackets, such as unresolved-require
    rule: Option<String>,
}

impl Explain {
    pub fn run(self) -> Exit {
        let Some(rule) = self.rule else {
            let line = |name| {
                let page = catalog::page(name).unwrap_or_default();
                format!("{name:<24}{}\n", page.lines().next().unwrap_or_default())
            };
            return output::print_plain(
                &catalog::names().map(line).collect::<String>(),
                Exit::Success,
            );
        };
        match catalog::page(&rule).or_else(|| conductor_simulate::page(&rule)) {
            Some(page) => output::print_plain(&format!("# {rule}\n\n{page}\n"), Exit::Success),
            None => output::complain(&catalog::complain_of(&rule).unwrap_or_default()),
        }
    }
}
