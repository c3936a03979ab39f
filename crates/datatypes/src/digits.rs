//! Numbers as Roblox's `tostring` writes them inside a datatype.

/// With the nine digits that identify a single-precision number.
pub(crate) fn exact(numbers: impl IntoIterator<Item = f32>) -> String {
    join(numbers, 9, ", ")
}

/// With six digits.
pub(crate) fn short(numbers: impl IntoIterator<Item = f32>) -> String {
    join(numbers, 6, ", ")
}

/// With six digits and a space after each, as ranges and sequences have.
pub(crate) fn spaced(numbers: impl IntoIterator<Item = f32>) -> String {
    join(numbers, 6, " ") + " "
}

fn join(numbers: impl IntoIterator<Item = f32>, digits: i32, separator: &str) -> String {
    let texts: Vec<_> = numbers
        .into_iter()
        .map(|number| general(number, digits))
        .collect();
    texts.join(separator)
}

/// C's `%.*g`.
fn general(number: f32, digits: i32) -> String {
    let number = f64::from(number);
    let scientific = format!("{number:.*e}", (digits - 1) as usize);
    let Some((mantissa, exponent)) = scientific.split_once('e') else {
        return scientific.to_lowercase();
    };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    if (-4..digits).contains(&exponent) {
        let decimals = (digits - 1 - exponent) as usize;
        without_zeros(&format!("{number:.decimals$}")).to_owned()
    } else {
        format!("{}e{exponent:+03}", without_zeros(mantissa))
    }
}

fn without_zeros(decimal: &str) -> &str {
    match decimal.contains('.') {
        true => decimal.trim_end_matches('0').trim_end_matches('.'),
        false => decimal,
    }
}
