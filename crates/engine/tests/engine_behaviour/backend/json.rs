use super::serves;

#[test]
fn values_are_written_as_roblox_writes_them() {
    serves(
        "local function show(value) print(S.HttpService:JSONEncode(value)) end
        show({ 1e16, 1e20, 1e300, 1e-5, 1e-7, -1 / math.huge, 1 / 3 }) show({ 1, nil, 3, a = 1 }) show({ [1.5] = {} })
        show({ Vector3.one, print, '\\0\\31\\b/é' }) show(-math.huge) try(S.HttpService, 'JSONEncode', '\\255')",
        &[
            "[10000000000000000,100000000000000000000,1e300,0.00001,1e-7,-0,0.3333333333333333]",
            "[1,null,3]",
            r#"{"1":[]}"#,
            r#"[null,null,"\u0000\u001F\b/é"]"#,
            r#"{"m":null,"t":"numeric","v":"-inf"}"#,
            "Can't convert to JSON",
        ],
    );
}

#[test]
fn only_strict_json_is_read() {
    serves(
        r#"local H, refused = S.HttpService, 0
        for _, text in { '', '[1,]', '{a:1}', "'a'", 'NaN', '1e999', '01', '[1] x', '// no\n1', '{"a" 1}', ('['):rep(1e5) } do
            if select(2, pcall(H.JSONDecode, H, text)) == "Can't parse JSON" then refused += 1 else print(text) end
        end
        print(refused, #H:JSONDecode(' [1, null ,3] '), H:JSONDecode('{"a":1, "a" :"\\u00e9"}').a)"#,
        &["11 3 é"],
    );
}

#[test]
fn numbers_and_deep_tables_survive_a_round_trip() {
    serves(
        "local H, random, changed, deep = S.HttpService, Random.new(1), 0, {}
        for _ = 1, 2000 do local it = random:NextNumber() * 10 ^ random:NextInteger(-40, 40)
            if H:JSONDecode(H:JSONEncode(it)) ~= it then changed += 1 end end
        for _ = 1, 250 do deep = { deep } end print(changed, #H:JSONEncode(H:JSONDecode(H:JSONEncode(deep))))",
        &["0 502"],
    );
}
