use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc,
    time::Duration,
};

use crate::{
    game::{Game, PROJECT},
    net::{OUTPUTS, PING},
};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts a command, and gives a function that waits for a line of its output.
fn watch(game: &Game, arguments: &[&str]) -> impl Fn(&str) + use<> {
    let mut command = game.command(arguments);
    let mut running = Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
    let (sender, reports) = mpsc::channel();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    move |part: &str| {
        let _stopped_with_this = &running;
        let next = || reports.recv_timeout(Duration::from_secs(120)).expect(part);
        while !next().contains(part) {}
    }
}

#[test]
fn it_checks_again_after_each_change_and_survives_a_broken_project() {
    let game = Game::new(&[("shared/A.luau", "return 1")]);
    let wait_for = watch(
        &game,
        &["check", "--watch", "--format", "json", "--skip", "types"],
    );
    wait_for(r#""ok":true"#);
    game.write("shared/New/B.luau", "return ture");
    wait_for("undefined_variable");
    game.write("default.project.json", "{");
    wait_for("bad-project");
    game.remove("shared/New/B.luau")
        .write("default.project.json", PROJECT);
    wait_for(r#""ok":true"#);
}

#[test]
fn it_draws_a_story_again_after_each_change() {
    let game = Game::new(&[(
        "shared/A.story.luau",
        "return function() print('first') end",
    )]);
    let wait_for = watch(
        &game,
        &["story", "--watch", "--out", "shared", "--size", "9x9"],
    );
    wait_for("output: first");
    game.write(
        "shared/A.story.luau",
        "return function() print('second') end",
    );
    wait_for("output: second");
}

#[test]
fn a_schema_is_compiled_again_when_an_import_outside_its_folder_changes() {
    let game = Game::empty();
    game.write(
        "net/main.blink",
        format!("{OUTPUTS}import \"../parts/Shop\""),
    )
    .write("parts/Shop.blink", PING);
    let wait_for = watch(&game, &["net", "net/main", "-w"]);
    wait_for("Wrote net/client/Network.luau");
    // The schema's own folder is watched from the start, and so by this run the import's is too.
    game.edit("net/main.blink", "import", "type A = u9 import");
    wait_for("no type `u9`");
    game.edit("parts/Shop.blink", "u8", "u7");
    wait_for("no type `u7`");
}
