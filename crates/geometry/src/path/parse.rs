//! Reading the path syntax of XAML and SVG.

use glam::DVec2;

use super::builder::GeometryBuilder;
use super::fill_rule::FillRule;
use crate::plane::segment::{ArcSize, SweepDirection};

/// Why a text is not path data, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} at offset {offset} of the path data")]
pub struct PathError {
    offset: usize,
    cause: Cause,
}

impl PathError {
    /// How many bytes into the text the fault is.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the data has more segments than `Geometry::parse_within` was allowed.
    #[doc(hidden)]
    pub fn is_past_limit(&self) -> bool {
        matches!(self.cause, Cause::TooManySegments(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("expected {expected} but found {found}")]
    Unexpected { expected: &'static str, found: String },
    #[error("a number is too large")]
    TooLarge,
    #[error("there are more segments than the limit of {0}")]
    TooManySegments(usize),
}

/// A builder that holds the figures of path data, unless that has more than `max_segments`.
pub(crate) fn parse_path(text: &str, max_segments: usize) -> Result<GeometryBuilder, PathError> {
    Parser { text, offset: 0, builder: GeometryBuilder::default(), mirror: Mirror::None }.run(max_segments)
}

/// The control point that a following `S` or `T` mirrors.
#[derive(Clone, Copy)]
enum Mirror {
    None,
    Cubic(DVec2),
    Quad(DVec2),
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    builder: GeometryBuilder,
    mirror: Mirror,
}

impl Parser<'_> {
    fn run(mut self, max_segments: usize) -> Result<GeometryBuilder, PathError> {
        self.skip_space();
        if self.take(b"Ff").is_some() {
            let nonzero = self.flag("0 or 1 after F")?;
            self.builder.fill_rule(if nonzero { FillRule::Nonzero } else { FillRule::EvenOdd });
        }
        self.skip_separator();
        if !matches!(self.peek(), None | Some(b'M' | b'm')) {
            return Err(self.unexpected("the command M"));
        }
        let mut segments = 0;
        while self.peek().is_some() {
            let mut command = self.take(b"MmLlHhVvCcSsQqTtAaZz").ok_or_else(|| self.unexpected("a command"))?;
            loop {
                segments += usize::from(!b"MmZz".contains(&command));
                if segments > max_segments {
                    return Err(PathError { offset: self.offset, cause: Cause::TooManySegments(max_segments) });
                }
                self.segment(command)?;
                self.skip_separator();
                command = match (command, self.peek()) {
                    (b'Z' | b'z', _) => break,
                    (_, next) if !matches!(next, Some(b'0'..=b'9' | b'+' | b'-' | b'.')) => break,
                    (b'M', _) => b'L',
                    (b'm', _) => b'l',
                    _ => command,
                };
            }
        }
        Ok(self.builder)
    }

    fn segment(&mut self, command: u8) -> Result<(), PathError> {
        let at = self.builder.at();
        // Adding minus zero changes no number, not even minus zero.
        let origin = if command.is_ascii_lowercase() { at } else { DVec2::splat(-0.0) };
        let letter = command.to_ascii_uppercase();
        let mirrored = match (letter, std::mem::replace(&mut self.mirror, Mirror::None)) {
            (b'S', Mirror::Cubic(control)) | (b'T', Mirror::Quad(control)) => at + (at - control),
            _ => at,
        };
        if !mirrored.is_finite() {
            return Err(PathError { offset: self.offset, cause: Cause::TooLarge });
        }
        match letter {
            b'M' => self.point(origin).map(|point| self.builder.move_to(point))?,
            b'L' => self.point(origin).map(|end| self.builder.line_to(end))?,
            b'H' => self.number(origin.x).map(|x| self.builder.line_to((x, at.y)))?,
            b'V' => self.number(origin.y).map(|y| self.builder.line_to((at.x, y)))?,
            b'C' | b'S' => {
                let first = if letter == b'C' { self.point(origin)? } else { mirrored };
                let (second, end) = (self.point(origin)?, self.point(origin)?);
                self.mirror = Mirror::Cubic(second);
                self.builder.cubic_to(first, second, end)
            }
            b'Q' | b'T' => {
                let control = if letter == b'Q' { self.point(origin)? } else { mirrored };
                self.mirror = Mirror::Quad(control);
                self.point(origin).map(|end| self.builder.quad_to(control, end))?
            }
            b'A' => {
                let (radii, rotation) = (self.point(DVec2::ZERO)?, self.number(-0.0)?);
                let size = if self.flag("0 or 1 for the arc's size")? { ArcSize::Large } else { ArcSize::Small };
                let clockwise = self.flag("0 or 1 for the arc's direction")?;
                let sweep = if clockwise { SweepDirection::Clockwise } else { SweepDirection::Counterclockwise };
                self.point(origin).map(|end| self.builder.arc_to(radii, rotation, size, sweep, end))?
            }
            _ => self.builder.close(),
        };
        Ok(())
    }

    fn point(&mut self, origin: DVec2) -> Result<DVec2, PathError> {
        Ok(DVec2::new(self.number(origin.x)?, self.number(origin.y)?))
    }

    fn number(&mut self, origin: f64) -> Result<f64, PathError> {
        self.skip_separator();
        let start = self.offset;
        self.take(b"+-");
        self.skip_digits();
        // In `2..3` the first dot ends one number and the second starts the next.
        if self.take(b".").is_some() {
            self.skip_digits();
        }
        if self.take(b"eE").is_some() {
            self.take(b"+-");
            self.skip_digits();
        }
        match self.text[start..self.offset].parse::<f64>() {
            Ok(number) if (origin + number).is_finite() => Ok(origin + number),
            Ok(_) => Err(PathError { offset: start, cause: Cause::TooLarge }),
            Err(_) => {
                self.offset = start;
                Err(self.unexpected("a number"))
            }
        }
    }

    /// Flags are one digit, and need nothing after them.
    fn flag(&mut self, expected: &'static str) -> Result<bool, PathError> {
        self.skip_separator();
        self.take(b"01").map(|digit| digit == b'1').ok_or_else(|| self.unexpected(expected))
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        self.peek().filter(|byte| any_of.contains(byte)).inspect(|_| self.offset += 1)
    }

    fn skip_digits(&mut self) {
        while self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            self.offset += 1;
        }
    }

    fn skip_space(&mut self) {
        self.offset = self.text.len() - self.text[self.offset..].trim_start().len();
    }

    /// Skips white space and a comma, unless another comma follows: that is a missing number.
    fn skip_separator(&mut self) {
        self.skip_space();
        let before = self.offset;
        if self.take(b",").is_some() {
            self.skip_space();
            if self.peek() == Some(b',') {
                self.offset = before;
            }
        }
    }

    fn unexpected(&self, expected: &'static str) -> PathError {
        const QUOTED_CHARACTERS: usize = 12;
        let word: String =
            self.text[self.offset..].chars().take_while(|c| !c.is_whitespace()).take(QUOTED_CHARACTERS).collect();
        let found = if word.is_empty() { "the end".to_owned() } else { format!("{word:?}") };
        PathError { offset: self.offset, cause: Cause::Unexpected { expected, found } }
    }
}
