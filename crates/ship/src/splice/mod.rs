//! Putting a build into a saved place as a Rojo sync would, and proving that the world is whole.

mod apply;
mod changes;
pub(crate) mod pairing;
mod plan;
mod proof;

use std::time::Instant;

use rbx_dom_weak::{UstrSet, types::Variant, ustr};

use self::plan::Plan;
pub use self::{changes::Changes, proof::Proof};
use crate::{
    Format, Node, Refusal,
    claim::Claim,
    place::{Opened, Place, PlaceFile, values},
    release::Record,
};

/// Read in full in any place: the terrain tells whether there is a world, and the other holds the
/// last release's record.
const ALWAYS_OPENED: [&str; 2] = ["Terrain", "Configuration"];

pub struct Spliced {
    pub bytes: Vec<u8>,
    pub changes: Changes,
    pub proof: Proof,
}

/// Whether the place's record of its last release is used to clear away what that one shipped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LastRelease {
    Ignore,
    Replace,
}

/// Splices `code` into the bytes of a place, and proves the result.
pub fn splice(place: &[u8], code: Node, format: Format) -> Result<Spliced, Refusal> {
    splice_over(place, &code.stored()?, format, LastRelease::Ignore)
}

/// Proves that `output` is what splicing `code` into `place` must give.
pub fn prove(place: &[u8], code: Node, output: &[u8], format: Format) -> Result<Proof, Refusal> {
    let (file, code) = (PlaceFile::open(place)?, code.stored()?);
    proof::prove(
        &Splice::new(&file, &code, format, LastRelease::Ignore)?,
        output,
    )
}

/// `code` has its properties under their stored names.
pub(crate) fn splice_over(
    place: &[u8],
    code: &Node,
    format: Format,
    last: LastRelease,
) -> Result<Spliced, Refusal> {
    let file = PlaceFile::open(place)?;
    let splice = Splice::new(&file, code, format, last)?;
    let Splice { place, plan, .. } = &splice;
    let resized = plan.resized(place);
    let mut copied = place.unread.clone();
    copied.retain(|it| !resized.contains(&it.class) && !place.shuffled.contains(&it.class));
    let bytes = place.write(apply::apply(&splice)?, format, &copied)?;
    let mut changes = Changes::of(place, plan, code);

    let start = Instant::now();
    let mut checked = Ok(());
    // The proof recurses, so it stays on the caller's stack.
    let proof = rayon::in_place_scope(|scope| {
        scope.spawn(|_| checked = place.check_unread());
        proof::prove(&splice, &bytes)
    });
    let mut proof = checked.and(proof)?;
    proof.time = start.elapsed();

    let columns = copied.iter().filter(|column| !column.is_known());
    let chunks = place.chunks.iter().flat_map(|chunks| &chunks.foreign);
    let unknown: Vec<_> = (columns.map(|it| format!("{}.{}", it.class, it.name)))
        .chain(chunks.map(|it| format!("the chunk {}", it.0.escape_ascii())))
        .collect();
    changes.warn("These are newer than this Conductor, and were copied unread. Any references in them may now be wrong", &unknown);
    let guessed: Vec<_> = proof.guessed.iter().cloned().collect();
    changes.warn(
        "Some instances lacked these properties, whose defaults are not known, and were given zero",
        &guessed,
    );
    Ok(Spliced {
        bytes,
        changes,
        proof,
    })
}

/// What replacing a place by a build of `code` would change, where all that is "kept" is lost.
pub(crate) fn compare(place: &[u8], code: &Node) -> Result<(Changes, Option<Record>), Refusal> {
    let file = PlaceFile::open(place)?;
    let scripts = ["Script", "LocalScript", "ModuleScript"];
    let place = file.read(&Opened::only(&[&ALWAYS_OPENED[..], &scripts].concat()))?;
    let record = Record::of(&place);
    let plan = Plan::new(&place, code, record.as_ref().map(|it| &it.claim));
    Ok((Changes::of(&place, &plan, code), record))
}

struct Splice<'a> {
    place: Place<'a>,
    plan: Plan<'a>,
    format: Format,
    opened: Opened,
    code_classes: UstrSet,
}

impl<'a> Splice<'a> {
    fn new(
        file: &'a PlaceFile,
        code: &'a Node,
        format: Format,
        last: LastRelease,
    ) -> Result<Self, Refusal> {
        let code_classes: UstrSet = code.descendants().map(|node| node.class).collect();
        let mut classes = code_classes.clone();
        classes.extend(ALWAYS_OPENED.map(ustr));
        // Which other classes must be rewritten shows only once the tree is read, so this may go
        // round a second time.
        loop {
            let opened = match (file, format) {
                (PlaceFile::Binary(_), Format::Binary) => Opened::Only(classes.clone()),
                _ => Opened::All,
            };
            let place = file.read(&opened)?;
            if place.service("Workspace").is_none() {
                return Err(Refusal::new(
                    "it has no Workspace, so it is a model or a build of code alone, not a saved place",
                    "name a place that Studio saved",
                ));
            }
            let record = Record::of(&place).filter(|_| last == LastRelease::Replace);
            let claim: Option<Claim> = record.map(|record| record.claim);
            let plan = Plan::new(&place, code, claim.as_ref());
            let mut rewritten = plan.resized(&place);
            rewritten.extend(&place.shuffled);
            if rewritten.iter().all(|class| opened.has(*class)) {
                return Ok(Self {
                    place,
                    plan,
                    format,
                    opened,
                    code_classes,
                });
            }
            classes.extend(rewritten);
        }
    }

    /// A model file cannot point outside itself, so its nil leaves a link to the world alone.
    fn is_builders_link(&self, ours: &Variant, theirs: Option<&Variant>) -> bool {
        let is_world = |id| !self.plan.matched.contains_key(&id) && !self.plan.gone.contains(&id);
        matches!(ours, Variant::Ref(target) if target.is_none())
            && theirs.and_then(values::target).is_some_and(is_world)
    }
}
