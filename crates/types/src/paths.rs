//! Follows the paths in one module's requires with the project's resolver.

use conductor_project::{Game, NodeId, Step, Target};

/// A part of a path, as `Move` in `shim/requires.h`.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(dead_code, reason = "only the shim makes these")]
pub enum Move {
    Game,
    Workspace,
    Script,
    String,
    Parent,
    Index,
    Child,
    Ancestor,
    Service,
}

pub struct Paths<'a> {
    game: &'a Game,
    script: NodeId,
    places: Vec<Target>,
    /// The module behind each require that has one, in the order of the text.
    pub required: Vec<NodeId>,
}

impl<'a> Paths<'a> {
    pub fn new(game: &'a Game, script: NodeId) -> Self {
        Self {
            game,
            script,
            places: Vec::new(),
            required: Vec::new(),
        }
    }

    /// The number of the place that `how` leads to. A move that starts a path ignores `from`.
    pub fn go(&mut self, how: Move, from: usize, name: String) -> usize {
        let tree = &self.game.tree;
        let step = |step| tree.step(&self.places[from], &step);
        let place = match how {
            Move::Game => tree.game(),
            Move::Workspace => tree.step(&tree.game(), &Step::Service("Workspace".to_owned())),
            Move::Script => Target::Present(self.script),
            Move::String => self.game.resolve_string(self.script, &name),
            Move::Parent => step(Step::Parent),
            Move::Index => step(Step::Index(name)),
            Move::Child => step(Step::Child(name)),
            Move::Ancestor => step(Step::Ancestor(name)),
            Move::Service => step(Step::Service(name)),
        };
        self.places.push(place);
        self.places.len() - 1
    }

    pub fn exists(&self, place: usize) -> bool {
        matches!(
            self.places[place],
            Target::Present(_) | Target::Players | Target::LocalPlayer
        )
    }

    /// Records a require of `place`, and gives its index in `required` if a module is there.
    pub fn require(&mut self, place: usize) -> Option<usize> {
        match self.places[place] {
            Target::Present(node) if self.game.tree[node].is_module() => {
                self.required.push(node);
                Some(self.required.len() - 1)
            }
            _ => None,
        }
    }
}
