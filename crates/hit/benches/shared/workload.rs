//! The asteroid field's rocks, and the questions that are asked about them.

use std::f64::consts::TAU;
use std::str::SplitAsciiWhitespace;

use fastrand::Rng;
use glam::DVec2;
use silverpoint_scene::Rect;

#[derive(Clone, Copy)]
pub(crate) struct Rock {
    pub(crate) outline: usize,
    pub(crate) position: DVec2,
    pub(crate) radians: f64,
    pub(crate) scale: f64,
    pub(crate) velocity: DVec2,
    pub(crate) spin: f64,
}

pub(crate) struct Workload {
    pub(crate) outlines: Vec<Vec<DVec2>>,
    pub(crate) rocks: Vec<Rock>,
    pub(crate) points: Vec<DVec2>,
    pub(crate) marquees: Vec<Rect>,
    pub(crate) pairs: Vec<[usize; 2]>,
}

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn read<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn point(&mut self) -> Option<DVec2> {
        Some(DVec2::new(self.read()?, self.read()?))
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.read::<usize>()?).map(|_| item(self)).collect()
    }

    fn section(&mut self, name: &str) -> Option<&mut Self> {
        (self.0.next()? == name).then_some(self)
    }
}

impl Workload {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut words = Words(text.split_ascii_whitespace());
        let _side: f64 = words.section("world")?.read()?;
        Some(Self {
            outlines: words.section("outlines")?.list(|row| row.list(Words::point))?,
            rocks: words.section("elements")?.list(|row| {
                let (outline, position, radians, scale) = (row.read()?, row.point()?, row.read()?, row.read()?);
                Some(Rock { outline, position, radians, scale, velocity: row.point()?, spin: row.read()? })
            })?,
            points: words.section("points")?.list(Words::point)?,
            marquees: words.section("marquees")?.list(|row| Some(Rect::from_corners(row.point()?, row.point()?)))?,
            pairs: words.section("pairs")?.list(|row| Some([row.read()?, row.read()?]))?,
        })
    }

    /// A field of the same kind as those in files, for when there is no peer to compare with.
    pub(crate) fn generate(count: usize) -> Self {
        const COVER: f64 = 0.3;
        const MEAN_AREA: f64 = 850.0;
        let (side, mut rng) = ((count as f64 * MEAN_AREA / COVER).sqrt(), Rng::with_seed(1));
        let spot = |rng: &mut Rng| DVec2::new(rng.f64(), rng.f64()) * side;
        let outline = |_| {
            let corners = rng.u32(12..=24);
            let way = |corner| DVec2::from_angle(f64::from(corner) / f64::from(corners) * TAU);
            (0..corners).map(|corner| way(corner) * (11.0 + 10.0 * rng.f64())).collect()
        };
        let outlines: Vec<_> = (0..64).map(outline).collect();
        let rock = |_| Rock {
            outline: rng.usize(..outlines.len()),
            position: spot(&mut rng),
            radians: rng.f64() * TAU,
            scale: 0.5 + rng.f64(),
            velocity: DVec2::from_angle(rng.f64() * TAU) * (0.5 + rng.f64()),
            spin: 0.1 * (rng.f64() - 0.5),
        };
        let rocks: Vec<_> = (0..count).map(rock).collect();
        let points: Vec<_> = (0..10_000).map(|_| spot(&mut rng)).collect();
        let marquees = points[..1000].iter().map(|&corner| Rect::from_corners(corner, corner + 200.0)).collect();
        let are_near = |&[a, b]: &[usize; 2]| {
            (rocks[a].position - rocks[b].position).abs().max_element() < 18.0 * (rocks[a].scale + rocks[b].scale)
        };
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| [a, b])).filter(are_near).take(10_000).collect();
        Self { outlines, rocks, points, marquees, pairs }
    }
}
