//! The images that the user supplies for pictures.

use std::path::{Component, Path, PathBuf};

#[derive(clap::Args)]
pub struct Assets {
    /// A folder of images to draw: 123.png for rbxassetid://123, and a/b.png for rbxasset://a/b.png
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|it| it.is_dir())
        .ok_or("there is no such folder")
}

impl Assets {
    /// An address never leads outside the folder.
    pub fn read(&self, address: &str) -> Option<Vec<u8>> {
        let id = address
            .strip_prefix("rbxassetid://")
            .or_else(|| address.split_once("/asset/?id=").map(|it| it.1));
        let name = match id {
            Some(id) => format!("{}.png", id.trim().parse::<u64>().ok()?),
            None => address.strip_prefix("rbxasset://")?.to_owned(),
        };
        let is_inside = Path::new(&name)
            .components()
            .all(|it| matches!(it, Component::Normal(_)));
        std::fs::read(self.assets.as_ref().filter(|_| is_inside)?.join(name)).ok()
    }
}
