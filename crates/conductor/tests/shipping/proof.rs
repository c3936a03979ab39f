//! Losses that the proof must catch, and places that cannot be read.

use conductor_project::shipped;
use conductor_ship::{Format, Node, splice};
use rbx_dom_weak::{
    Instance, WeakDom,
    types::{Attributes, Ref, Tags, Variant, Vector3},
    ustr,
};

use crate::{
    game::{Game, assert_has},
    places::{Seen, binary, dom, module, new, part, patched, service, with_chunk, world, xml},
};

fn instance<'a>(dom: &'a mut WeakDom, name: &str) -> &'a mut Instance {
    let id = dom
        .descendants()
        .find(|it| it.name == name)
        .unwrap()
        .referent();
    dom.get_by_ref_mut(id).unwrap()
}

#[test]
fn a_deliberately_lossy_splice_is_caught() {
    let game = Game::new(&[("shared/A.luau", "return 1")]);
    let code = Node::from(
        shipped::build(&game.root.join("default.project.json"))
            .unwrap()
            .root,
    );
    let wall = part("Wall").with_property("FromTheFuture", true);
    let house = new("Model", "House").with_property("PrimaryPart", wall.referent());
    let place = binary(&dom([service(
        "Workspace",
        [house.with_child(wall), module("Own", "return 2")],
    )]));
    let set = |name: &'static str, property: &'static str, value: Variant| {
        Box::new(move |dom: &mut WeakDom| {
            drop(
                instance(dom, name)
                    .properties
                    .insert(ustr(property), value.clone()),
            )
        })
    };
    type Damage = Box<dyn Fn(&mut WeakDom)>;
    let damages: [(Damage, &str); 9] = [
        (
            Box::new(|dom| {
                let id = instance(dom, "Own").referent();
                dom.destroy(id)
            }),
            "Workspace.Own (ModuleScript) is missing",
        ),
        (
            Box::new(|dom| {
                drop(
                    instance(dom, "Wall")
                        .properties
                        .remove(&ustr("FromTheFuture")),
                )
            }),
            "FromTheFuture is missing",
        ),
        (
            set("Wall", "Size", Vector3::new(9.0, 9.0, 9.0).into()),
            "size has changed",
        ),
        (set("Wall", "Tags", Tags::new().into()), "Tags has changed"),
        (
            set("Wall", "Attributes", Attributes::new().into()),
            "AttributesSerialize has changed",
        ),
        (
            set("House", "PrimaryPart", Ref::none().into()),
            "Workspace.House.PrimaryPart has changed",
        ),
        (
            set("Own", "Source", "".into()),
            "Workspace.Own.Source has changed",
        ),
        (
            set("Own", "Archivable", false.into()),
            "has been given a value",
        ),
        (
            set("A", "Source", "return 0".into()),
            "ReplicatedStorage.Shared.A.Source has changed",
        ),
    ];
    for format in [Format::Binary, Format::Xml] {
        let sound = splice::splice(&place, code.clone(), format).unwrap().bytes;
        let prove_after = |damage: &dyn Fn(&mut WeakDom)| {
            let mut dom = Seen::of(&sound).0;
            damage(&mut dom);
            let output = if format == Format::Xml {
                xml(&dom).into_bytes()
            } else {
                binary(&dom)
            };
            splice::prove(&place, code.clone(), &output, format)
        };
        prove_after(&|_| {}).unwrap();
        for (damage, loss) in &damages {
            assert_has(&prove_after(damage).expect_err(loss).message, loss);
        }
    }
}

#[test]
fn data_of_an_unknown_kind_is_copied_or_refused_by_name() {
    let game = Game::new(&[("shared/A.luau", "")]);
    let future = |holder: rbx_dom_weak::InstanceBuilder| {
        let place = binary(&dom([service(
            "Workspace",
            [holder.with_property("Future", 0x1234_5678i32)],
        )]));
        patched(&place, b"Future\x03", b"Future\x7f")
    };
    let place = with_chunk(&future(part("Wall")), b"NEW\0", b"news");
    let place = with_chunk(&place, b"META", b"\x01\0\0\0\x03\0\0\0Key\x04\0\0\0true");
    let (said, _) = game.splice(&place, "out.rbxl");
    assert_has(&said, "Part.Future\n     | the chunk NEW");
    for kept in [&b"Future\x7f"[..], b"news", b"Key"] {
        assert!(
            game.bytes("out.rbxl")
                .windows(kept.len())
                .any(|it| it == kept)
        );
    }
    assert_has(
        &game.refusal(&place, "out.rbxlx"),
        "Part.Future is of a type (0x7f)",
    );
    assert_has(
        &game.refusal(future(module("Own", "")), "other.rbxl"),
        "ModuleScript.Future is of a type (0x7f)",
    );

    let text = xml(&Seen::of(&world(&["Wall"])).0);
    let unknown = text.replacen(
        "</Properties>",
        "<Vector9 name=\"Future\">1</Vector9></Properties>",
        1,
    );
    assert_has(
        &game.refusal(unknown, "other.rbxl"),
        "Workspace.Future is of a type",
    );
    game.splice(
        text.replacen("<Item", "<Meta name=\"Key\">true</Meta><Item", 1),
        "out.rbxlx",
    );
    assert_has(&game.read("out.rbxlx"), "<Meta name=\"Key\">true</Meta>");
}

#[test]
fn a_damaged_place_gets_a_clear_error_and_no_output() {
    let game = Game::new(&[]);
    let place = world(&["Wall", "Roof"]);
    let text = xml(&Seen::of(&place).0).into_bytes();
    let deep = format!(
        "<roblox version=\"4\">{}",
        "<Item class=\"Folder\">".repeat(5_000)
    );
    let cases = [
        (place[..place.len() / 2].to_vec(), "cut short"),
        (place[..place.len() - 3].to_vec(), "cut short"),
        (text[..text.len() / 2].to_vec(), "cut short"),
        (patched(&place, b"\r\n", b"\n"), "line endings"),
        (
            patched(&place, b"\x03\0\0\0\0\0\0\0", b"\xff\xff\xff\xff\0\0\0\0"),
            "its header promises",
        ),
        (patched(&place, b"size\x0e", b"size\x07"), "damaged"),
        (patched(&place, b"PRNT", b"PRNX"), "damaged"),
        (deep.into_bytes(), "nests more than"),
        (Vec::new(), "empty"),
        (
            b"version https://git-lfs.github.com/spec/v1".to_vec(),
            "Git LFS",
        ),
        (binary(&dom([part("Lone")])), "no Workspace"),
    ];
    for (bytes, cause) in cases {
        let error = game.refusal(bytes, "out.rbxl");
        assert_has(&error, "in.rbxl");
        assert_has(&error, cause);
    }
}

#[test]
fn random_damage_never_panics() {
    let code = Node::from(
        shipped::build(&Game::new(&[]).root.join("default.project.json"))
            .unwrap()
            .root,
    );
    let sound = splice::splice(&world(&["Wall", "Roof"]), code.clone(), Format::Binary)
        .unwrap()
        .bytes;
    let mut random = fastrand::Rng::with_seed(1);
    let is_refused = |_: &usize| {
        let mut place = sound.clone();
        place[random.usize(..sound.len())] ^= 1 << random.u8(..8);
        splice::splice(&place, code.clone(), Format::Binary).is_err()
    };
    assert!((0..300).filter(is_refused).count() > 100);
}
