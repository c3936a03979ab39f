//! What is generated from the profile template no longer matches it.
//!
//! That is the client's type, the server's list of fields, and the record of the profile's versions.
//! `conductor check --fix` rewrites them; commit all three. Until the server's list is current the game
//! cannot start, so the `specs` and `boot` steps are skipped.

use conductor_diagnostic::Diagnostic;

use super::Context;

pub const NAME: &str = "stale-profile-type";

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let files = cx.profile.iter().flat_map(|it| it.stale_files());
    let (ours, theirs): (Vec<_>, Vec<_>) = files.partition(|it| it.is_ours());
    let in_the_way = theirs.iter().map(|file| {
        let message = "this file is where a module generated from the profile template belongs";
        Diagnostic::error(NAME, file.locate(None), message)
            .help("move or delete it, and run `conductor check --fix`")
    });
    // One change to the template makes all of them stale.
    let mut places = ours.iter().filter_map(|file| file.first_difference());
    let stale = places.next().map(|first| {
        let finding = Diagnostic::error(NAME, first, "this no longer matches the profile template")
            .help("run `conductor check --fix`");
        places.fold(finding, |finding, other| {
            finding.related(other, "nor does this")
        })
    });
    in_the_way.chain(stale).collect()
}
