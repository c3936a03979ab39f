//! Staging the code of the release before the live one.

use std::time::SystemTime;

use super::{Record, Staged, Target, current_world, record::timestamp, refuse_empty_world};
use crate::{
    Format, Node, Refusal,
    cloud::{Cloud, Version},
    splice::{self, Job, LastRelease},
};

/// How many saves may have slipped in just before an upload.
const SLIPPED: u64 = 8;

/// A version of a place, and the record that it carries.
#[derive(Clone)]
struct Found {
    version: u64,
    bytes: Vec<u8>,
    record: Record,
}

struct History<'a> {
    cloud: &'a Cloud,
    target: &'a Target,
}

/// Stages each place that the newest release reached, and names those that it did not. Each target
/// comes with whether it is managed.
pub fn rollback(
    cloud: &Cloud,
    targets: &[(Target, bool)],
    now: SystemTime,
) -> Result<(Vec<Staged>, Vec<Target>), Refusal> {
    let mut places = Vec::new();
    for (target, managed) in targets {
        let history = History { cloud, target };
        let about = |refusal: Refusal| refusal.about(target);
        let base = cloud.newest_version(target.id).map_err(about)?;
        let current = history.at(base.number).map_err(about)?;
        let live = history.published(current.clone()).map_err(about)?;
        places.push((
            history,
            *managed,
            base,
            current.zip(live.map(|it| it.record)),
        ));
    }
    let times = places
        .iter()
        .filter_map(|(.., found)| Some(found.as_ref()?.1.time.clone()));
    let newest = times.max().ok_or_else(|| {
        let help =
            "`conductor deploy` makes one; other versions can be restored on the Creator Dashboard";
        Refusal::new(
            "there is no release to roll back: no place here holds the record of a published one",
            help,
        )
    })?;
    let (mut staged, mut untouched) = (Vec::new(), Vec::new());
    for (history, managed, base, found) in places {
        match found.filter(|(_, live)| live.time == newest) {
            Some((current, live)) => {
                let place = history.stage(base, current, &live, managed, now);
                staged.push(place.map_err(|refusal| refusal.about(history.target))?);
            }
            None => untouched.push(history.target.clone()),
        }
    }
    Ok((staged, untouched))
}

impl History<'_> {
    fn at(&self, version: u64) -> Result<Option<Found>, Refusal> {
        let bytes = self.cloud.download(self.target.id, version)?;
        // A place that was copied from another has that one's record, whose versions mean nothing here.
        let is_own = |it: &Record| it.place == self.target.id && it.previous < version;
        let record = Record::in_file(&bytes)?.filter(is_own);
        Ok(record.map(|record| Found {
            version,
            bytes,
            record,
        }))
    }

    /// Goes back past releases that were only saved.
    fn published(&self, mut found: Option<Found>) -> Result<Option<Found>, Refusal> {
        while let Some(draft) = found.as_ref().filter(|it| !it.record.published) {
            found = self.at(draft.record.previous)?;
        }
        Ok(found)
    }

    /// The upload itself. Later saves carry its record, but may have had other code synced in.
    fn as_uploaded(&self, found: Found) -> Result<Found, Refusal> {
        for version in found.record.version..found.version.min(found.record.version + SLIPPED) {
            if let Some(upload) = self.at(version)?.filter(|it| it.record == found.record) {
                return Ok(upload);
            }
        }
        Ok(found)
    }

    fn stage(
        &self,
        base: Version,
        current: Found,
        live: &Record,
        managed: bool,
        now: SystemTime,
    ) -> Result<Staged, Refusal> {
        let old = self.published(self.at(live.previous)?)?.ok_or_else(|| {
            Refusal::new(
                format!("there is no previous release: the live one ({}) is the first", live.describe()),
                format!("deploy an older commit, or restore version {} on the Creator Dashboard, which also reverts the world", live.previous),
            )
        })?;
        let old = self.as_uploaded(old)?;
        // What only the newer release claims goes back to what the old place had there.
        let mut claim = old.record.claim.clone();
        claim.widen(&current.record.claim);
        let mut code = claim.code_in(&old.bytes)?;
        let record = Record {
            restored: Some(timestamp(now)),
            version: base.number + 1,
            managed: managed && old.record.managed,
            ..old.record
        };
        record.stamp(&mut code);
        let code = code.stored()?;
        let mut notes = vec![
            format!(
                "Code: back to {} as version {}.",
                record.describe(),
                old.version
            ),
            format!("It replaces {}.", live.describe()),
        ];
        let (bytes, mut changes, proof) = if record.managed {
            let mut stamp = Node::new("DataModel", "", true);
            record.stamp(&mut stamp);
            let restamped = splice::splice(&old.bytes, stamp, Format::Binary)?;
            let (mut changes, _) = splice::compare(&current.bytes, &code)?;
            changes.warnings.clear();
            notes.push(format!("World: the place is managed, so it goes back too, and all world edits since version {} are undone.", old.version));
            (restamped.bytes, changes, None)
        } else {
            let spliced =
                Job::new(&current.bytes, &code, Format::Binary, LastRelease::Replace)?.run()?;
            refuse_empty_world(&spliced.changes, Some(&code))?;
            notes.push(current_world(base));
            notes.push("World edits made since that release are kept, so the old code runs in today's world.".to_owned());
            (spliced.bytes, spliced.changes, Some(spliced.proof))
        };
        match profiles(record.profile_version, live.profile_version) {
            Ok(note) => notes.push(note),
            Err(warning) => changes.warnings.push(warning),
        }
        let target = self.target.clone();
        Staged {
            target,
            notes,
            changes,
            proof,
            bytes,
            base,
            record,
        }
        .vetted(&code)
    }
}

/// What going back does to saved profiles. The error is a warning.
fn profiles(old: Option<u32>, live: Option<u32>) -> Result<String, String> {
    match (old, live) {
        (Some(old), Some(live)) if live > old => Err(format!(
            "Profile migrations are not undone. The live code saves profiles at version {live}, and the old code knows only {old}: \
            it will not write a newer profile, and kicks its player. Everyone who has played since is locked out until version {live} is deployed again."
        )),
        (Some(_), Some(_)) => Ok("Profiles: there has been no migration since that release, and saved data stays as it is.".to_owned()),
        _ => Ok("Profiles: saved data and its migrations are not undone. These releases do not both record a profile version, so check that the old code can read what the new code saved.".to_owned()),
    }
}
