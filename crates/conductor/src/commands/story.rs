use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use conductor_diagnostic::{Diagnostic, Location};
use conductor_harness::{
    Device, LONGEST_SIDE, Place, Vector2,
    formats::stories_json,
    stories::{self, Options, SETTLING, Showing, Size, Stories},
};
use conductor_project::{Amendment, Game, Tree, disk, save};

use super::restore;
use crate::{
    flags::{Format, ProjectArgument, seconds_up_to},
    output::{self, Exit},
    reports,
    scenery::SceneryArguments,
    watch,
};

const NOT_DRAWN: &str = "not-drawn";
const GALLERY: &str = "index.html";
const MOST_SECONDS: f64 = 3600.0;

/// Draw every *.story.luau to a PNG, with a gallery page, without Studio
#[derive(clap::Args)]
pub struct Story {
    #[command(flatten)]
    project: ProjectArgument,
    /// The folder for the pictures and index.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Draw only the stories whose path holds this text; may be repeated
    #[arg(long, short = 't', value_name = "TEXT")]
    filter: Vec<String>,
    /// A value in place of a control's default; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = control)]
    control: Vec<(String, String)>,
    /// desktop, phone or WIDTHxHEIGHT; may be repeated
    #[arg(long, default_value = "desktop", value_delimiter = ',', value_parser = size)]
    size: Vec<Size>,
    /// The virtual seconds that a story gets to settle
    #[arg(long, value_name = "S", default_value_t = SETTLING, value_parser = seconds)]
    seconds: f64,
    #[command(flatten)]
    scenery: SceneryArguments,
    /// Draw again after each change
    #[arg(long)]
    watch: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

fn control(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn size(text: &str) -> Result<Size, String> {
    let side = |it: &str| it.parse().ok().filter(|it| (1..=LONGEST_SIDE).contains(it));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    match (text, sides) {
        ("desktop", _) => Ok(Size::of(Device::Desktop)),
        ("phone", _) => Ok(Size::of(Device::Phone)),
        (_, Some((width, height))) => Ok(Size {
            name: format!("{width}x{height}"),
            pixels: Vector2::new(width as f32, height as f32),
            device: Device::Desktop,
        }),
        _ => Err(format!(
            "it must be desktop, phone, or WIDTHxHEIGHT with each side from 1 to {LONGEST_SIDE} pixels"
        )),
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    seconds_up_to(text, MOST_SECONDS, "an hour")
}

impl Story {
    pub fn run(mut self) -> Exit {
        let project_file = match self.project.locate() {
            Ok(path) => path,
            Err(fault) => return self.refuse(&fault),
        };
        let mut seen = BTreeSet::new();
        self.size.retain(|it| seen.insert(it.name.clone()));
        if self.watch {
            return watch::repeat(&project_file, Some(&self.out), || {
                self.once(&project_file).1
            });
        }
        self.once(&project_file).0
    }

    fn load(&self, project_file: &Path) -> Result<Stories, Box<Diagnostic>> {
        restore(project_file)?;
        let place = Place::load(project_file, &Amendment::default(), false)?;
        Stories::new(place, self.project.leaves_a_choice())
    }

    fn once(&self, project_file: &Path) -> (Exit, Option<Arc<Game>>) {
        let mut stories = match self.load(project_file) {
            Ok(stories) => stories,
            Err(fault) => return (self.refuse(&fault), None),
        };
        let exit = self.draw(&mut stories).unwrap_or_else(|(message, help)| {
            let at = Location::file(&stories.game().project_file);
            self.refuse(&Diagnostic::error(NOT_DRAWN, at, message).help(help))
        });
        (exit, Some(stories.game().clone()))
    }

    /// The error is a message and its help.
    fn draw(&self, stories: &mut Stories) -> Result<Exit, (String, String)> {
        if stories.list.is_empty() {
            let help =
                "write a Name.story.luau that returns a function which fills the Frame it is given";
            return Err((
                "there are no *.story.luau or *.story.lua files".to_owned(),
                help.to_owned(),
            ));
        }
        let filters: Vec<_> = self
            .filter
            .iter()
            .map(|it| it.to_lowercase().replace('\\', "/"))
            .collect();
        let names: Vec<_> = stories.list.iter().map(|it| it.name.clone()).collect();
        (stories.list).retain(|it| {
            filters.is_empty()
                || filters
                    .iter()
                    .any(|part| it.path.to_lowercase().contains(part))
        });
        if stories.list.is_empty() {
            return Err((
                "no story matches the filter".to_owned(),
                format!("the stories are {}", names.join(", ")),
            ));
        }
        let options = Options {
            sizes: &self.size,
            controls: &self.control,
            seconds: self.seconds,
            scenery: Some(&self.scenery),
        };
        let (total, done) = (stories.list.len() * self.size.len(), AtomicUsize::new(0));
        let showings = stories.show(options, &|| {
            output::progress(&format!(
                "Drawing: {} of {total}",
                done.fetch_add(1, Ordering::Relaxed) + 1
            ));
        });
        if let Some(why) = self.misuse_of_controls(&showings) {
            return Err((why, String::new()));
        }
        if let Err(error) = self.write(stories.game(), &showings) {
            return Err((
                format!("cannot write to {}: {error}", self.out.display()),
                String::new(),
            ));
        }
        let findings = stories::findings(
            showings.iter().map(|it| it.result.clone()).collect(),
            stories.game(),
        );
        let exit = Exit::of(findings.is_empty());
        Ok(match self.format {
            Format::Human => output::print(
                &reports::stories::render(&showings, &findings, &self.out.join(GALLERY)),
                exit,
            ),
            Format::Json => output::print_plain(&stories_json::render(&showings, &findings), exit),
        })
    }

    fn misuse_of_controls(&self, showings: &[Showing]) -> Option<String> {
        let bad = showings.iter().find_map(|it| {
            Some(format!(
                "{}: {}",
                it.story.path,
                it.about.bad_control.as_ref()?
            ))
        });
        let known = showings
            .iter()
            .flat_map(|it| &it.about.controls)
            .map(|it| &*it.0);
        let known = Vec::from_iter(BTreeSet::from_iter(known));
        // A story that failed may have had the control.
        let have_all_loaded = showings.iter().all(|it| it.result.is_ok());
        let unknown = self
            .control
            .iter()
            .find(|it| have_all_loaded && !known.contains(&&*it.0));
        bad.or(unknown.map(|(name, _)| match known.is_empty() {
            true => format!("no story has a control {name}, or any other"),
            false => format!(
                "no story has a control {name}; they have {}",
                known.join(", ")
            ),
        }))
    }

    fn write(&self, game: &Game, showings: &[Showing]) -> io::Result<()> {
        let old_page = disk::read_text(&self.out.join(GALLERY))?;
        if old_page
            .as_ref()
            .is_some_and(|it| !it.contains(stories::GALLERY_MARK))
        {
            return Err(io::Error::other(format!(
                "its {GALLERY} is not a gallery, and would be lost"
            )));
        }
        for showing in showings {
            let path = self.out.join(showing.file_name());
            match &showing.picture {
                Some(picture) => save::file(&path, &picture.png)?,
                // An earlier picture would pass for today's.
                None if old_page.is_some() && path.is_file() => fs::remove_file(path)?,
                None => {}
            }
        }
        let page = stories::gallery(&game.tree[Tree::ROOT].name, showings);
        save::file(&self.out.join(GALLERY), page.as_bytes())
    }

    /// A program that asked for JSON gets its object even so.
    fn refuse(&self, fault: &Diagnostic) -> Exit {
        let exit = output::refuse(fault);
        match self.format {
            Format::Human => exit,
            Format::Json => output::print_plain(
                &stories_json::render(&[], std::slice::from_ref(fault)),
                exit,
            ),
        }
    }
}
