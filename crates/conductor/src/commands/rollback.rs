use std::time::SystemTime;

use conductor_ship::release::rollback;

use crate::{output::Exit, release::Release, reports::ship::refuse};

/// Publish the previous release's code again, in today's world
///
/// The API key comes from ROBLOX_API_KEY.
#[derive(clap::Args)]
pub struct Rollback {
    #[command(flatten)]
    release: Release,
}

impl Rollback {
    pub fn run(self) -> Exit {
        self.roll_back().unwrap_or_else(|exit| exit)
    }

    fn roll_back(&self) -> Result<Exit, Exit> {
        let session = self.release.open()?;
        let targets: Vec<_> = (session.places.iter())
            .map(|(target, place)| (target.clone(), place.managed))
            .collect();
        let (staged, untouched) =
            rollback(&session.cloud, &targets, SystemTime::now()).map_err(refuse)?;
        let mut heading = format!("Roll back {}.", self.release.environment);
        for target in untouched {
            heading += &format!("\n{target} is left alone: the newest release did not reach it.");
        }
        Ok(self.release.finish(&session, &heading, &staged, true))
    }
}
