//! Runs other people's code on each file, on all cores, and survives its panics and its hangs.

use std::{
    any::Any,
    cmp::Reverse,
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::{FileId, Game, SourceFile, deep_stack};

use crate::catalog::TOOL_FAILED;

/// A file gets this long, and a second more for each [`BYTES_PER_SECOND`] of its text.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const BYTES_PER_SECOND: u64 = 20_000;
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// Why there is no result for a file, as the end of a sentence about the tool.
pub struct Failure(String);

impl Failure {
    /// `steps` are those that it stops, by name.
    pub fn finding(&self, tool: &str, steps: &str, file: &SourceFile) -> Diagnostic {
        let message = format!("{tool} {}", self.0);
        Diagnostic::error(TOOL_FAILED, Location::file(&file.path), message)
            .help("simplify the file, or list it under `ignore` in conductor.toml")
            .subject(steps)
    }
}

struct Queue {
    /// The largest file is last, and so is taken first.
    waiting: Vec<FileId>,
    deadlines: HashMap<FileId, (Instant, Duration)>,
}

/// The results come in no particular order.
///
/// A thread cannot be stopped, so one that overruns is left behind and another takes its place.
/// That is why the work owns what it needs.
pub fn run<R: Send + 'static>(
    game: &Arc<Game>,
    mut files: Vec<FileId>,
    work: impl Fn(FileId, &SourceFile) -> R + Send + Sync + 'static,
) -> Vec<(FileId, Result<R, Failure>)> {
    let count = files.len();
    files.sort_by_key(|id| (game.file(*id).text_or_empty().len(), Reverse(*id)));
    let queue = Arc::new(Mutex::new(Queue {
        waiting: files,
        deadlines: HashMap::new(),
    }));
    let (sender, receiver) = mpsc::channel();
    let work = Arc::new(work);
    let spawn = || {
        let (game, queue, work, sender) =
            (game.clone(), queue.clone(), work.clone(), sender.clone());
        let worker = move || {
            while let Some(id) = take(&queue, &game) {
                let result = catch_unwind(AssertUnwindSafe(|| work(id, game.file(id))));
                let in_time = lock(&queue).deadlines.remove(&id).is_some();
                if !in_time || sender.send((id, result.map_err(crashed))).is_err() {
                    break;
                }
            }
        };
        deep_stack::started(deep_stack::builder().spawn(worker));
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    (0..cores.min(count)).for_each(|_| spawn());

    let mut results = Vec::with_capacity(count);
    while results.len() < count {
        results.extend(receiver.recv_timeout(WATCH_INTERVAL));
        let mut queue = lock(&queue);
        for (id, (_, limit)) in queue
            .deadlines
            .extract_if(|_, (start, limit)| start.elapsed() > *limit)
        {
            let why = format!("did not finish this file in {} seconds", limit.as_secs());
            results.push((id, Err(Failure(why))));
            spawn();
        }
    }
    results
}

fn take(queue: &Mutex<Queue>, game: &Game) -> Option<FileId> {
    let mut queue = lock(queue);
    let id = queue.waiting.pop()?;
    let size = game.file(id).text_or_empty().len() as u64;
    let limit = TIME_LIMIT + Duration::from_secs(size / BYTES_PER_SECOND);
    queue.deadlines.insert(id, (Instant::now(), limit));
    Some(id)
}

fn lock(queue: &Mutex<Queue>) -> std::sync::MutexGuard<'_, Queue> {
    queue.lock().expect("no work runs under the lock")
}

fn crashed(panic: Box<dyn Any + Send>) -> Failure {
    Failure(format!("crashed on this file: {}", panic_message(&*panic)))
}

/// The text that a panic was raised with.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no reason given")
}
