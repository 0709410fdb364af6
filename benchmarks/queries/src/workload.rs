//! The asteroid field's rocks, and the questions that are asked about them.

use std::f64::consts::TAU;
use std::io::{self, Write};
use std::str::SplitAsciiWhitespace;

use fastrand::Rng;

pub type Point = [f64; 2];

const OUTLINES: usize = 64;
const RADII: [f64; 2] = [11.0, 21.0];
/// The share of the world that the rocks would cover if none overlapped.
const COVER: f64 = 0.3;
const MARQUEE_SIDE: f64 = 200.0;
const QUESTIONS: usize = 10_000;

/// An outline that is scaled, then turned, then moved.
#[derive(Clone, Copy)]
pub struct Rock {
    pub outline: usize,
    pub position: Point,
    pub radians: f64,
    pub scale: f64,
    pub velocity: Point,
    pub spin: f64,
}

impl Rock {
    pub fn step(&mut self) {
        self.position = [0, 1].map(|axis| self.position[axis] + self.velocity[axis]);
        self.radians += self.spin;
    }

    /// The least and the greatest corner of its tight box.
    pub fn bounds(&self, outlines: &[Vec<Point>]) -> [Point; 2] {
        let (sine, cosine) = self.radians.sin_cos();
        outlines[self.outline].iter().fold([[f64::MAX; 2], [f64::MIN; 2]], |[min, max], [x, y]| {
            let turned = [cosine * x - sine * y, sine * x + cosine * y];
            let at = [0, 1].map(|axis| self.position[axis] + self.scale * turned[axis]);
            [[0, 1].map(|axis| min[axis].min(at[axis])), [0, 1].map(|axis| max[axis].max(at[axis]))]
        })
    }
}

pub struct Workload {
    side: f64,
    pub outlines: Vec<Vec<Point>>,
    /// From back to front.
    pub rocks: Vec<Rock>,
    pub points: Vec<Point>,
    pub marquees: Vec<[Point; 2]>,
    /// Rocks whose tight boxes overlap.
    pub pairs: Vec<[usize; 2]>,
}

fn between(rng: &mut Rng, [low, high]: [f64; 2]) -> f64 {
    low + (high - low) * rng.f64()
}

fn polar(radius: f64, angle: f64) -> Point {
    [radius * angle.cos(), radius * angle.sin()]
}

fn area(ring: &[Point]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

/// It is simple because its vertices are in the order of their angles.
fn concave_outline(rng: &mut Rng) -> Vec<Point> {
    loop {
        let count = rng.u32(12..=24);
        let vertex = |index| {
            let angle = (f64::from(index) + between(rng, [-0.4, 0.4])) * TAU / f64::from(count);
            polar(between(rng, RADII), angle)
        };
        let ring: Vec<Point> = (0..count).map(vertex).collect();
        if ring.windows(3).any(|corner| area(corner) < 0.0) {
            return ring;
        }
    }
}

/// Both orders of each two rocks whose tight boxes overlap.
fn near_pairs(rocks: &[Rock], outlines: &[Vec<Point>]) -> Vec<[usize; 2]> {
    let mut boxes: Vec<_> = rocks.iter().map(|rock| rock.bounds(outlines)).enumerate().collect();
    boxes.sort_by(|a, b| a.1[0][0].total_cmp(&b.1[0][0]));
    let mut pairs = Vec::new();
    for (place, &(a, [min, max])) in boxes.iter().enumerate() {
        let beside = boxes[place + 1..].iter().take_while(|(_, other)| other[0][0] < max[0]);
        for &(b, _) in beside.filter(|(_, other)| other[0][1] < max[1] && min[1] < other[1][1]) {
            pairs.extend([[a, b], [b, a]]);
        }
    }
    pairs
}

impl Workload {
    /// A field of so many rocks, the same each time.
    pub fn generate(count: usize) -> Self {
        let rng = &mut Rng::with_seed(1);
        let outlines: Vec<_> = (0..OUTLINES).map(|_| concave_outline(rng)).collect();
        let kinds: Vec<_> = (0..count).map(|_| (rng.usize(..OUTLINES), f64::from(rng.u8(5..=15)) / 10.0)).collect();
        let covered: f64 = kinds.iter().map(|&(outline, scale)| area(&outlines[outline]) * scale * scale).sum();
        let side = (covered / COVER).sqrt();
        let spot = |rng: &mut Rng, side: f64| [rng.f64() * side, rng.f64() * side];
        let rock = |(outline, scale)| Rock {
            outline,
            position: spot(rng, side),
            radians: rng.f64() * TAU,
            scale,
            velocity: polar(between(rng, [0.5, 1.5]), rng.f64() * TAU),
            spin: between(rng, [-0.05, 0.05]),
        };
        let rocks: Vec<_> = kinds.into_iter().map(rock).collect();
        let points = (0..QUESTIONS).map(|_| spot(rng, side)).collect();
        let corners = (0..QUESTIONS / 10).map(|_| spot(rng, side - MARQUEE_SIDE));
        let marquees = corners.map(|corner| [corner, corner.map(|at| at + MARQUEE_SIDE)]).collect();
        let near = near_pairs(&rocks, &outlines);
        let pairs = (0..QUESTIONS).filter_map(|_| rng.choice(&near).copied()).collect();
        Self { side, outlines, rocks, points, marquees, pairs }
    }

    /// Writes `world SIDE`, and then sections that each begin with their name and their number of rows.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let joined = |numbers: &[f64]| numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
        let outline = |ring: &Vec<Point>| format!("{} {}", ring.len(), joined(ring.as_flattened()));
        let rock = |&Rock { outline, position: [x, y], radians, scale, velocity: [vx, vy], spin }| {
            format!("{outline} {}", joined(&[x, y, radians, scale, vx, vy, spin]))
        };
        let sections: [(&str, Vec<String>); 5] = [
            ("outlines", self.outlines.iter().map(outline).collect()),
            ("elements", self.rocks.iter().map(rock).collect()),
            ("points", self.points.iter().map(|point| joined(point)).collect()),
            ("marquees", self.marquees.iter().map(|corners| joined(corners.as_flattened())).collect()),
            ("pairs", self.pairs.iter().map(|[a, b]| format!("{a} {b}")).collect()),
        ];
        writeln!(out, "world {}", self.side)?;
        sections.iter().try_for_each(|(name, rows)| writeln!(out, "{name} {}\n{}", rows.len(), rows.join("\n")))
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = Words(text.split_ascii_whitespace());
        Some(Self {
            side: words.section("world")?.read()?,
            outlines: words.section("outlines")?.list(|row| row.list(Words::two))?,
            rocks: words.section("elements")?.list(|row| {
                let (outline, position, radians, scale) = (row.read()?, row.two()?, row.read()?, row.read()?);
                Some(Rock { outline, position, radians, scale, velocity: row.two()?, spin: row.read()? })
            })?,
            points: words.section("points")?.list(Words::two)?,
            marquees: words.section("marquees")?.list(|row| Some([row.two()?, row.two()?]))?,
            pairs: words.section("pairs")?.list(Words::two)?,
        })
    }
}

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn read<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn two<T: std::str::FromStr>(&mut self) -> Option<[T; 2]> {
        Some([self.read()?, self.read()?])
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.read::<usize>()?).map(|_| item(self)).collect()
    }

    fn section(&mut self, name: &str) -> Option<&mut Self> {
        (self.0.next()? == name).then_some(self)
    }
}
