//! The loaders that a game starts its modules with.

use conductor_project::{NodeId, Target, Tree, config::Needs};

use crate::{Exports, Member, Program, Role, Sides};

/// A loader that takes modules by where they are, what they are called and what they return.
#[derive(Debug, Clone)]
pub struct Loader {
    pub convention: Convention,
    pub folders: Vec<Folder>,
    /// It may also be handed folders that the model cannot tell.
    pub has_other_folders: bool,
}

#[derive(Debug, Clone)]
pub struct Convention {
    pub is_conductor: bool,
    /// With none, any name will do.
    pub suffixes: Vec<String>,
    pub init: Option<String>,
    pub start: Option<String>,
    pub needs: Needs,
}

#[derive(Debug, Clone, Copy)]
pub struct Folder {
    pub node: NodeId,
    pub deep: bool,
    pub sides: Sides,
}

/// What a module has by the name of a lifecycle method.
#[derive(Debug, Clone, Copy)]
pub enum Method<'a> {
    Present(&'a Member),
    /// The module may get it in a way that the model cannot follow.
    Unknown,
    /// It has plain data by that name, or a function by nearly that name.
    Botched(&'a Member),
    Missing,
}

impl<'a> Method<'a> {
    pub fn of(exports: &'a Exports, name: &str) -> Self {
        if let Some(member) = exports.named(name).iter().rfind(|it| it.may_be_function) {
            return Self::Present(member);
        }
        let functions = || exports.members().iter().filter(|it| it.function.is_some());
        let near = conductor_diagnostic::nearest(name, functions().map(|it| it.name.as_str()));
        let botched = exports
            .named(name)
            .first()
            .or(functions().find(|it| Some(it.name.as_str()) == near));
        match (exports, botched) {
            (_, Some(member)) if member.name.eq_ignore_ascii_case(name) => Self::Botched(member),
            (
                Exports::Table {
                    open_on_load: false,
                    ..
                }
                | Exports::NoTable,
                _,
            ) => botched.map_or(Self::Missing, Self::Botched),
            _ => Self::Unknown,
        }
    }

    pub fn may_be_there(self) -> bool {
        matches!(self, Self::Present(_) | Self::Unknown)
    }
}

impl Convention {
    fn conductor() -> Self {
        Self {
            is_conductor: true,
            suffixes: vec!["Service".to_owned(), "Controller".to_owned()],
            init: Some("onInit".to_owned()),
            start: Some("onStart".to_owned()),
            needs: Needs::Both,
        }
    }

    pub fn methods(&self) -> impl Iterator<Item = &str> {
        self.init.iter().chain(&self.start).map(String::as_str)
    }

    pub fn accepts_name(&self, name: &str) -> bool {
        self.suffixes.is_empty() || self.suffixes.iter().any(|suffix| name.ends_with(suffix))
    }

    pub fn accepts_methods(&self, exports: &Exports) -> bool {
        let mut there = self
            .methods()
            .map(|name| Method::of(exports, name).may_be_there());
        match self.needs {
            Needs::Both => there.all(|it| it),
            Needs::Either => there.any(|it| it),
        }
    }
}

impl Folder {
    pub fn holds(&self, tree: &Tree, node: NodeId) -> bool {
        match self.deep {
            true => tree.lineage(node).any(|id| id == self.node),
            false => tree[node].parent == Some(self.node),
        }
    }
}

impl Loader {
    /// The sides on which it requires the module.
    pub fn sides_of(&self, tree: &Tree, node: NodeId) -> Sides {
        let holding = self
            .folders
            .iter()
            .filter(|folder| folder.holds(tree, node));
        holding.fold(Sides::NEITHER, |sides, folder| sides | folder.sides)
    }
}

impl Program<'_> {
    /// Ours, and the one that `conductor.toml` describes. Knit goes by registration instead.
    pub fn loaders(&self) -> Vec<Loader> {
        let ours = self.game.uses_runtime().then(|| {
            let runtime = self.game.node_at(conductor_project::RUNTIME_FOLDER);
            let (folders, has_other_folders) = self.handed_folders(None, runtime);
            let convention = Convention::conductor();
            Loader {
                convention,
                folders,
                has_other_folders,
            }
        });
        ours.into_iter().chain(self.configured_loader()).collect()
    }

    /// The folders that are handed to Knit for a role, or to the module `loader`, and whether there
    /// may be others.
    pub fn handed_folders(
        &self,
        role: Option<Role>,
        loader: Option<NodeId>,
    ) -> (Vec<Folder>, bool) {
        // A script that could not be read may be the one that starts a side.
        let mut has_others =
            (self.unread_files()).any(|(node, _)| !self.game.tree[node].is_module());
        let mut folders = Vec::new();
        for script in self.own_scripts() {
            for handover in script.model.handovers.iter().filter(|it| it.role == role) {
                if role.is_none()
                    && loader.map(Target::Present).as_ref()
                        != Some(script.require(handover.loader).1)
                {
                    continue;
                }
                has_others |= handover.folders.is_none();
                for path in handover.folders.iter().flatten() {
                    let (deep, sides) =
                        (handover.deep, handover.site.sides & self.sides(script.node));
                    match path.resolve(self.game, script.node) {
                        Target::Present(node) => folders.push(Folder { node, deep, sides }),
                        Target::Absent { .. } => {}
                        _ => has_others = true,
                    }
                }
            }
        }
        (folders, has_others)
    }

    fn configured_loader(&self) -> Option<Loader> {
        let config = &self.game.config.loader;
        let folder = |path: &String| {
            let node = self
                .game
                .node_at(&conductor_project::paths::join("", path))?;
            Some(Folder {
                node,
                deep: config.deep,
                sides: self.sides(node),
            })
        };
        let folders = config.folders.iter().map(|path| folder(path.get_ref()));
        let folders: Vec<Option<Folder>> = folders.collect();
        (!folders.is_empty()).then(|| Loader {
            convention: Convention {
                is_conductor: false,
                suffixes: config.suffixes.clone(),
                init: config.init.clone(),
                start: config.start.clone(),
                needs: config.needs,
            },
            has_other_folders: folders.iter().any(Option::is_none),
            folders: folders.into_iter().flatten().collect(),
        })
    }
}
