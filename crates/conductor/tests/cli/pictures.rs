//! What stories and screenshots look like, pixel by pixel.

use std::{fs::File, io::BufReader};

use crate::game::{Game, assert_has};

const PRELUDE: &str = "local O, S = UDim2.fromOffset, UDim2.fromScale \
    local red, blue, white = Color3.new(1, 0, 0), Color3.new(0, 0, 1), Color3.new(1, 1, 1) \
    local function new(class, parent, properties) local it = Instance.new(class) \
    for name, value in properties or {} do it[name] = value end it.Parent = parent return it end \
    local function box(parent, color, x, y, size, properties, class) local it = new(class or 'Frame', parent, properties) \
    it.BackgroundColor3, it.Position, it.Size, it.BorderSizePixel = color, O(x, y), O(size, size), 0 return it end ";

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

struct Picture {
    width: usize,
    rgba: Vec<u8>,
}

impl Picture {
    fn read(game: &Game, path: &str) -> Self {
        let file = BufReader::new(File::open(game.root.join(path)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut rgba).unwrap().width as usize;
        Self { width, rgba }
    }

    /// Of code that fills `root`, which is white and 100 pixels square. It also gives the report.
    #[track_caller]
    fn of(game: &Game, code: &str) -> (Self, String) {
        let story = format!(
            "{PRELUDE} return function(target) local root = box(target, white, 0, 0, 100) {code} end"
        );
        game.write("client/A.story.luau", story);
        let run = game.run(&[
            "story", "--out", "out", "--size", "100x100", "--assets", ".",
        ]);
        assert_eq!(run.code, 0, "{}{}", run.out, run.err);
        (Self::read(game, "out/A.100x100.png"), run.out)
    }

    #[track_caller]
    fn has(&self, pixels: &[(usize, usize, [u8; 3])]) {
        for (x, y, wanted) in pixels {
            let found = &self.rgba[(y * self.width + x) * 4..][..3];
            let is_near = found.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= 4);
            assert!(is_near, "{found:?} at {x}, {y}, and not {wanted:?}");
        }
    }

    fn count(&self, color: [u8; 3]) -> usize {
        self.rgba.chunks(4).filter(|it| it[..3] == color).count()
    }
}

#[track_caller]
fn picture(code: &str) -> Picture {
    Picture::of(&Game::new(&[]), code).0
}

#[test]
fn borders_corners_strokes_and_transparency() {
    picture(
        "box(root, red, 10, 10, 20, { BorderColor3 = blue }).BorderSizePixel = 3
        local round = box(root, red, 50, 10, 40) new('UICorner', round, { CornerRadius = UDim.new(1, 0) })
        new('UIStroke', round, { Thickness = 4, Color = blue })
        box(root, red, 10, 60, 20, { BackgroundTransparency = 0.5 })",
    )
    .has(&[
        (6, 20, WHITE), (7, 20, BLUE), (9, 20, BLUE), (10, 20, RED),
        (51, 11, WHITE), (47, 30, BLUE), (51, 30, RED), (20, 70, [255, 128, 128]),
    ]);
}

#[test]
fn the_background_can_be_chosen() {
    let game = Game::new(&[("client/A.story.luau", "return function() end")]);
    let run = game.run(&[
        "story",
        "--out",
        ".",
        "--size",
        "9x9",
        "--background",
        "0000ff",
    ]);
    assert_has(&run.out, "warning: it shows nothing");
    assert_eq!(Picture::read(&game, "A.9x9.png").count(BLUE), 81);
}

#[test]
fn a_gradient_multiplies_the_colour() {
    picture("new('UIGradient', box(root, Color3.new(1, 0, 1), 0, 0, 100), { Rotation = 90, Color = ColorSequence.new(red, Color3.new(0, 1, 1)) })")
        .has(&[(50, 0, RED), (9, 50, [128, 0, 128]), (50, 99, BLUE)]);
}

#[test]
fn clipping_rotation_and_scrolling() {
    picture(
        "box(box(root, blue, 0, 0, 20, { ClipsDescendants = true }), red, 10, 10, 30)
        box(root, red, 60, 10, 30, { Rotation = 45 })
        local scroll = box(root, white, 0, 50, 40, { CanvasSize = O(0, 200), CanvasPosition = Vector2.new(0, 100) }, 'ScrollingFrame')
        box(scroll, blue, 0, 90, 20)",
    )
    .has(&[
        (19, 19, RED), (20, 19, WHITE), (19, 20, WHITE), (61, 11, WHITE), (75, 6, RED),
        (5, 49, WHITE), (5, 50, BLUE), (5, 60, WHITE),
    ]);
}

#[test]
fn both_ways_of_stacking() {
    let layers = "local gui = new('ScreenGui', root, { ZIndexBehavior = 'MODE' })
        box(box(gui, white, 0, 0, 50, { ZIndex = 1 }), red, 0, 0, 50, { ZIndex = 9 }) box(gui, blue, 0, 0, 50, { ZIndex = 2 })";
    picture(&layers.replace("MODE", "Sibling")).has(&[(9, 9, BLUE)]);
    picture(&layers.replace("MODE", "Global")).has(&[(9, 9, RED)]);
}

#[test]
fn a_canvas_group_fades_as_one() {
    picture("local group = box(root, red, 0, 0, 50, { GroupTransparency = 0.5 }, 'CanvasGroup') box(group, blue, 25, 25, 50)")
        .has(&[(9, 9, [255, 128, 128]), (30, 30, [128, 128, 255]), (60, 60, WHITE)]);
}

#[test]
fn rich_text_is_coloured_and_a_typewriter_hides_the_rest() {
    let label = "box(root, white, 0, 0, 100, { RichText = true, TextSize = 50, Font = 'ArialBold', TextColor3 = red,
        Text = 'H<font color=\"#0000FF\">H</font>', MaxVisibleGraphemes = SHOWN }, 'TextLabel')";
    let (both, first) = (
        picture(&label.replace("SHOWN", "-1")),
        picture(&label.replace("SHOWN", "1")),
    );
    assert!(both.count(RED) > 100 && both.count(BLUE) > 100);
    assert_eq!((first.count(RED), first.count(BLUE)), (both.count(RED), 0));
}

#[test]
fn an_image_is_drawn_if_it_is_supplied_and_else_listed() {
    let game = Game::new(&[("8.png", "not a picture")]);
    Picture::of(&game, "box(root, blue, 0, 0, 50)");
    std::fs::copy(game.root.join("out/A.100x100.png"), game.root.join("7.png")).unwrap();
    let (picture, report) = Picture::of(
        &game,
        "box(root, white, 0, 0, 40, { Image = 'rbxassetid://7', ImageColor3 = Color3.new(1, 0, 1) }, 'ImageLabel')
        for index, image in { 'rbxassetid://8', 'rbxassetid://9', 'rbxasset://out/../7.png' } do
            box(root, white, index * 20, 60, 20, { Image = image }, 'ImageLabel')
        end
        box(root, white, 50, 0, 40, { Text = '日' }, 'TextLabel') box(root, white, 0, 60, 9, {}, 'ViewportFrame')",
    );
    picture.has(&[
        (9, 9, BLUE),
        (30, 30, [255, 0, 255]),
        (40, 70, [255, 91, 220]),
    ]);
    for what in [
        "the image rbxassetid://8, whose file is not a PNG",
        "the image rbxassetid://9",
        "the image rbxasset://out/../7.png",
        "characters that the font lacks, such as 日",
        "what a ViewportFrame shows",
    ] {
        assert_has(&report, &format!("placeholder: {what}\n"));
        assert_has(&game.read("out/index.html"), what);
    }
}

#[test]
fn absurd_numbers_are_drawn_as_far_as_they_show() {
    picture(
        "for _, number in { math.huge, -math.huge, 0 / 0, 1e30, -5, 0 } do
            local it = box(root, blue, 0, 0, 9, { Rotation = number, Text = 'a b', TextScaled = true }, 'TextLabel')
            it.Size = UDim2.new(number, 2 ^ 31 - 1, number, 0)
            new('UIScale', it, { Scale = number }) new('UIStroke', it, { Thickness = number, ApplyStrokeMode = 'Border' })
            new('UIGradient', it, { Rotation = number }) new('UIGridLayout', it, { CellSize = S(number, number) })
            box(it, blue, 0, 0, 9, { CanvasSize = S(number, number) }, 'ScrollingFrame') box(it, blue, 0, 0, 9, {}, 'CanvasGroup')
        end
        box(root, red, -1e6, -1e6, 2e6)",
    )
    .has(&[(0, 0, RED), (99, 99, RED)]);
}

#[test]
fn a_screenshot_shows_the_first_players_screen() {
    let client = format!(
        "{PRELUDE} local player = game.Players.LocalPlayer
        box(new('ScreenGui', player.PlayerGui), if player.UserId == 1 then red else blue, 200, 0, 10)"
    );
    let game = Game::new(&[("client/Main.client.luau", &client)]);
    let run = game.run(&[
        "run",
        "--players",
        "2",
        "--phone",
        "--screenshot",
        "new/shot.png",
    ]);
    assert_eq!(run.code, 0, "{}", run.err);
    let picture = Picture::read(&game, "new/shot.png");
    picture.has(&[(200, 58, RED), (209, 67, RED)]);
    assert_eq!((picture.width, picture.count(RED)), (844, 100));
    assert_eq!(
        game.run(&["run", "--players", "0", "--screenshot", "a.png"])
            .code,
        2
    );
    assert_eq!(game.run(&["run", "--phone", "--screenshot", "new"]).code, 2);
}
