use conductor_types::{DefinitionsError, Options, check};

use crate::place::{Place, SOLVERS, with};

#[test]
fn extra_definitions_build_on_roblox_s() {
    let first = "
        declare extern type Door extends Model with
            Finish: Enum.Material
        end
    ";
    let place = Place::script(
        r#"
        local door = findDoor("Front")
        local _finish: Enum.Material = door.Finish
        local _isModel = door == Instance.new("Model")
        local _name: number = door.Name --> TypeMismatch
        "#,
    );
    for solver in SOLVERS {
        place.assert_marks_with(&Options {
            extra_definitions: &[first, "declare function findDoor(name: string): Door"],
            ..with(solver)
        });
    }
}

#[test]
fn a_game_s_definitions_replace_ours() {
    let place = Place::script(
        "
        local _answer: string = answer --> TypeMismatch
        print(Vector3) --> UnknownSymbol
        ",
    );
    for solver in SOLVERS {
        place.assert_marks_with(&Options {
            definitions: Some("declare answer: number"),
            ..with(solver)
        });
    }
}

#[test]
fn a_faulty_file_is_named_with_its_line() {
    let place = Place::script("");
    let error =
        |options: Options| -> DefinitionsError { check(&place.game, &[], &options).unwrap_err() };
    for solver in SOLVERS {
        let unknown_type = error(Options {
            extra_definitions: &["declare fine: number", "\n\ndeclare wrong: Missing"],
            ..with(solver)
        });
        assert_eq!((unknown_type.file, unknown_type.line), (Some(1), 3));
        assert_eq!(unknown_type.message, "Unknown type 'Missing'");

        for (text, line) in [("\ndeclare wrong: {", 2), ("--#METADATA#{", 1)] {
            let malformed = error(Options {
                definitions: Some(text),
                ..with(solver)
            });
            assert_eq!((malformed.file, malformed.line), (None, line));
        }
    }
}
