//! `StringFormat`: .NET's formats for numbers, in its invariant culture.

use silverpoint_scene::Variant;

/// More digits than a number has.
const MOST_DIGITS: usize = 20;
const MOST_WIDTH: isize = 200;

/// `template` with the value in place of each `{0}`, `{0:F1}` or `{0,8:N0}`; `None` if it asks for anything else.
pub(crate) fn apply(template: &str, value: &Variant) -> Option<String> {
    let (mut out, mut rest) = (String::new(), template);
    while let Some(start) = rest.find(['{', '}']) {
        let (brace, after) = (&rest[start..=start], &rest[start + 1..]);
        out.push_str(&rest[..start]);
        if let Some(after) = after.strip_prefix(brace) {
            out.push_str(brace);
            rest = after;
            continue;
        }
        let (item, after) = after.split_once('}').filter(|_| brace == "{")?;
        let (place, format) = item.split_once(':').unwrap_or((item, ""));
        let (index, width) = place.split_once(',').unwrap_or((place, "0"));
        let width = width.trim().parse::<isize>().ok().filter(|_| index.trim() == "0")?.clamp(-MOST_WIDTH, MOST_WIDTH);
        let text = match value {
            Variant::Number(value) if value.is_finite() && !format.is_empty() => number(*value, format)?,
            other => other.to_string(),
        };
        out += &if width < 0 {
            format!("{text:<0$}", width.unsigned_abs())
        } else {
            format!("{text:>0$}", width.unsigned_abs())
        };
        rest = after;
    }
    Some(out + rest)
}

fn number(value: f64, format: &str) -> Option<String> {
    let (letter, digits) = format.split_at_checked(1).unwrap_or_default();
    let count =
        |default| if digits.is_empty() { Some(default) } else { digits.parse().ok().filter(|&it| it <= MOST_DIGITS) };
    let shaped = |value, decimals: usize, is_grouped| {
        Digits { whole: 1, least: decimals, most: decimals, is_grouped }.write(value)
    };
    Some(match (letter.to_ascii_uppercase().as_str(), count(2)) {
        ("F", Some(decimals)) => shaped(value, decimals, false),
        ("N", Some(decimals)) => shaped(value, decimals, true),
        ("P", Some(decimals)) => shaped(value * 100.0, decimals, true) + " %",
        ("D", Some(_)) => Digits { whole: count(1)?, least: 0, most: 0, is_grouped: false }.write(value),
        ("E", Some(_)) => format!("{value:.*e}", count(6)?).replace('e', letter),
        ("G", _) if digits.is_empty() => value.to_string(),
        _ => return pattern(value, format),
    })
}

/// One such as `#,##0.0#`, with text around it.
fn pattern(value: f64, format: &str) -> Option<String> {
    let (start, end) = (format.find(['0', '#', '.'])?, format.rfind(['0', '#'])? + 1);
    let (before, digits, after) = (&format[..start], format.get(start..end)?, &format[end..]);
    digits.chars().all(|sign| "0#,.".contains(sign)).then_some(())?;
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = |text: &str| text.matches('0').count().min(MOST_DIGITS);
    let shape = Digits {
        whole: zeros(whole),
        least: zeros(decimals),
        most: decimals.len().min(MOST_DIGITS),
        is_grouped: whole.contains(','),
    };
    Some([before, &shape.write(if format.contains('%') { value * 100.0 } else { value }), after].concat())
}

struct Digits {
    /// The least before the point, and the least and most after it.
    whole: usize,
    least: usize,
    most: usize,
    is_grouped: bool,
}

impl Digits {
    fn write(&self, value: f64) -> String {
        let text = format!("{:.*}", self.most, value.abs());
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        let decimals = &decimals[..decimals.trim_end_matches('0').len().max(self.least).min(decimals.len())];
        let whole = format!("{:0>1$}", whole.trim_start_matches('0'), self.whole);
        let mut out =
            String::from(if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" });
        for (index, digit) in whole.chars().enumerate() {
            out.extend((self.is_grouped && index > 0 && (whole.len() - index).is_multiple_of(3)).then_some(','));
            out.push(digit);
        }
        if decimals.is_empty() { out } else { out + "." + decimals }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_dotnet_writes_them() {
        let cases = [
            ("{0:F1} m", 2.54, "2.5 m"),
            ("{0:N0}", -1234567.8, "-1,234,568"),
            ("{0:P0}", 0.72, "72 %"),
            ("{0:D3}", 7.0, "007"),
            ("{0:#,##0.0#}", 1200.5, "1,200.5"),
            ("{0:0.0%}", 0.125, "12.5%"),
            ("{0:F0}", -0.2, "0"),
            ("{{{0,4}}}", 12.0, "{  12}"),
        ];
        for (template, value, expected) in cases {
            assert_eq!(apply(template, &value.into()).as_deref(), Some(expected), "{template}");
        }
        assert!(["{1}", "{0:C}", "{0", "}", "{0:é}"].iter().all(|template| apply(template, &1.0.into()).is_none()));
    }
}
