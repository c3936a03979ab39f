use crate::promises::hold_for;

const SEED: &str = r#"import "a" as A scope S { struct Box<T> { v: T?, ..A.P, ["k"]: map { [u8]: T[1..3] } }
export enum E = "t" { X { c: CFrame<f16> }, Y {} } set F = { a, "b" } --[[ é ]]
event G { From: Client, Type: Unreliable, Call: Polling, Data: (Box<E>, F, Instance(Part), string(..9)) } }
function H { Yield: Coroutine, Timeout: 1.5, Return: S.E }"#;

#[test]
fn no_small_change_to_a_schema_breaks_the_compiler() {
    let whole = format!("{SEED}\0struct P {{ p: vector(0..1) }}").into_bytes();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2_000 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            let (at, from) = (random.usize(..bytes.len()), random.usize(..whole.len() - 8));
            let end = (at + random.usize(..8)).min(bytes.len());
            bytes.splice(
                at..end,
                whole[from..from + random.usize(..8)].iter().copied(),
            );
        }
        hold_for(&bytes);
    }
}
