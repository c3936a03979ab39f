//! The examples at the end of each subcommand's `--help`.

/// The arguments of each, which start with its subcommand, and what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("new my-game", "Write a game into a new folder"),
    (
        "add service Shop",
        "Write ShopService, and list it in MODULES.md",
    ),
    (
        "add component Shop/Basket",
        "Write a component and its story into the Shop feature",
    ),
    (
        "add binder Door --client",
        "Give behaviour to instances tagged Door, on clients",
    ),
    ("install", "Install the packages of the nearest game"),
    ("install --timeout 900", "Allow for a slow network"),
    ("check", "Check the nearest game"),
    ("check --fix", "Format it, and rewrite what is generated"),
    (
        "check --update-baseline",
        "Accept today's findings, so that only new ones fail",
    ),
    ("check --format github", "Annotate a pull request"),
    ("simulate", "Run every scenario, with 100 seeds each"),
    (
        "simulate --scenario failing-store --seed 7",
        "Replay one seed of one scenario",
    ),
    (
        "simulate --seed 5000 --seeds 5000",
        "Run the second half of 10,000 seeds",
    ),
    ("test", "Run every spec"),
    (
        "test -t coins --watch",
        "Run the tests about coins after each change",
    ),
    ("test --coverage", "Show which lines the specs reach"),
    ("run --players 2", "Boot a server and two clients"),
    (
        "run --seconds 3600 --seed 7",
        "Play one virtual hour, the same way each time",
    ),
    ("net network.blink", "Compile a schema to its modules"),
    (
        "net network.blink --watch",
        "Compile it again after each change",
    ),
    ("build -o game.rbxl", "Build as Rojo does"),
    (
        "build --into world.rbxl -o game.rbxl",
        "Put the code into a saved place",
    ),
    ("deploy live --dry-run", "See what a release would change"),
    (
        "deploy live --yes --restart",
        "Publish from CI, and restart the servers",
    ),
    ("rollback live", "Go back to the previous release's code"),
    ("story --out shots", "Draw every story, with a gallery"),
    (
        "story --out shots --size phone -t Toasts",
        "Draw one as a phone shows it",
    ),
    ("where CoinService", "Find a module"),
    (
        "where --event Feedback.Notify",
        "Find who fires an event, and who listens",
    ),
    ("where --tag Coin", "Find the code that uses a tag"),
    (
        "explain never-started",
        "Show why the rule exists, and how to satisfy it",
    ),
    (
        "sourcemap --watch",
        "Keep sourcemap.json current for the editor",
    ),
    ("doctor", "Try the tools that the nearest game needs"),
    (
        "completions bash",
        "For ~/.bashrc: source <(conductor completions bash)",
    ),
    (
        "completions powershell",
        "For $PROFILE: add | Out-String | Invoke-Expression",
    ),
];

pub fn attach(command: clap::Command) -> clap::Command {
    command.mut_subcommands(|subcommand| {
        let is_own = |arguments: &str| arguments.split(' ').next() == Some(subcommand.get_name());
        let own = EXAMPLES.iter().filter(|(arguments, _)| is_own(arguments));
        let width = own.clone().map(|it| it.0.len()).max().unwrap_or_default();
        let lines: String = own
            .map(|(arguments, purpose)| format!("\n  conductor {arguments:<width$}  # {purpose}"))
            .collect();
        let heading = subcommand.get_styles().get_header();
        let text = format!("{heading}Examples:{heading:#}{lines}");
        subcommand.after_help(text)
    })
}
