//! Which lines of a game's own scripts its specs ran.

use std::collections::BTreeMap;

use conductor_engine::{LineHits, Settings, Side};
use conductor_project::FileId;

use crate::{FileCoverage, Suite, discovery, driver::Driver};

pub type Hits = BTreeMap<FileId, LineHits>;

impl Suite {
    /// Leaves out the specs and their runner. A script that never loaded counts with all its lines.
    pub(crate) fn coverage(&self, mut hits: Hits, settings: Settings) -> Vec<FileCoverage> {
        let game = self.game();
        let own = || {
            game.scripts().filter(|(node, _, file)| {
                let is_for_tests = discovery::is_spec(&file.path) || Some(*node) == self.runner;
                !(file.in_package || is_for_tests || discovery::is_ignored(game, &file.path))
            })
        };
        if let Ok(driver) = Driver::new(&self.place, Side::Server, settings) {
            for (node, ..) in own() {
                // A script that does not compile has no lines to count.
                let _ = driver.engine.load_script(driver.engine.instance_of(node));
            }
            driver.engine.add_line_hits(&mut hits);
        }
        let counted = own().filter_map(|(_, id, file)| {
            let (path, lines) = (file.path.clone(), hits.remove(&id)?);
            Some(FileCoverage { path, lines })
        });
        let mut files: Vec<_> = counted.collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }
}
