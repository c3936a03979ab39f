use std::{fs, path::Path};

use anyhow::{Result, ensure};

use crate::timing::{Subject, measure, median};

const SHAPES: [&str; 3] = ["frames", "grid", "text"];
const COUNTS: [u32; 3] = [5_000, 50_000, 200_000];
const PROJECT: &str = r#"{ "name": "many", "tree": { "$path": "src" } }"#;
const MANY: &str = include_str!("many.story.luau");

/// Time `conductor story` on the template, and on ever more GUI objects, as a whole process
#[derive(clap::Args)]
pub struct Story {
    #[command(flatten)]
    subject: Subject,
}

impl Story {
    pub fn run(self) -> Result<()> {
        let (template, many) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let mut new = self.subject.command(template.path(), &["new", "."])?;
        ensure!(new.output()?.status.success(), "cannot write the template");
        println!("| The template's stories | Pictures | Time |\n|---|---|---|");
        for size in ["desktop", "desktop,phone"] {
            let ms = self.time(template.path(), &["--size", size])?;
            let pictures = fs::read_dir(template.path().join("out"))?.count() - 1;
            println!("| `--size {size}` | {pictures} | {ms:.0} ms |");
        }

        fs::create_dir(many.path().join("src"))?;
        fs::write(many.path().join("default.project.json"), PROJECT)?;
        fs::write(many.path().join("src/Many.story.luau"), MANY)?;
        println!(
            "\n| Shape | Objects | Built | Also laid out | Layout per object | Built and drawn |"
        );
        println!("|---|---|---|---|---|---|");
        for (shape, count) in SHAPES
            .into_iter()
            .flat_map(|it| COUNTS.map(|count| (it, count)))
        {
            let time = |work| {
                let controls = [
                    format!("shape={shape}"),
                    format!("count={count}"),
                    format!("work={work}"),
                ];
                let arguments = controls.each_ref().map(|it| ["--control", it]);
                self.time(many.path(), arguments.as_flattened())
            };
            let (built, laid_out, drawn) = (time("build")?, time("measure")?, time("draw")?);
            let each = (laid_out - built) * 1000.0 / f64::from(count);
            println!(
                "| {shape} | {count} | {built:.0} ms | {laid_out:.0} ms | {each:.1} µs | {drawn:.0} ms |"
            );
        }
        Ok(())
    }

    fn time(&self, folder: &Path, options: &[&str]) -> Result<f64> {
        let mut story =
            (self.subject).command(folder, &[&["story", "--out", "out"], options].concat())?;
        ensure!(
            story.output()?.status.success(),
            "a story fails with {options:?}"
        );
        let samples = (0..self.subject.runs).map(|_| Ok(measure(&mut story)?.ms));
        Ok(median(samples.collect::<Result<Vec<_>>>()?))
    }
}
