//! Writes the copy of ProfileStore that a game runs.
//!
//! The npm package calls MessagingService on the thread that loads a profile. While that service hangs
//! the load never returns, and when it throws the lock stays held. The copy differs in one line, which
//! hands it a stand-in that does neither.

use std::path::Path;

use conductor_project::disk;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Result, failure, write};

pub const CURED: &str = ".conductor/ProfileStore.luau";

const PACKAGE: &str = "node_modules/@rbxts/profile-store/src/init.luau";
/// Of version 1.0.3, with LF line endings.
const PACKAGE_HASH: u64 = 0x1545_d72b_0439_350b;
const LOOKUP: &str = r#"game:GetService("MessagingService")"#;
const STAND_IN: &str = "require(script.Parent.BackgroundMessaging) -- Conductor changed this line.";

pub fn cure(root: &Path) -> Result<()> {
    let refuse = |message: &str| {
        let help = format!(
            "run `npm install --save-exact @rbxts/profile-store@1.0.3`, or mount a copy of your own \
             in place of {CURED}"
        );
        Err(failure(PACKAGE, message, help))
    };
    let Ok(Some(text)) = disk::read_text(&root.join(PACKAGE)) else {
        return refuse("the project mounts ProfileStore, and this package is not installed");
    };
    let text = text.replace("\r\n", "\n");
    if xxh3_64(text.as_bytes()) != PACKAGE_HASH {
        return refuse("this is not the ProfileStore 1.0.3 that Conductor knows how to mend");
    }
    write(&root.join(CURED), &text.replace(LOOKUP, STAND_IN)).map(drop)
}
