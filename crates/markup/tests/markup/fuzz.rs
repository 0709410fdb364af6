//! Seeded mutations of good files. `SILVERPOINT_FUZZ_CASES` sets their number, for a long run.

use fastrand::Rng;
use silverpoint_markup::{Loader, SaveError, set_property, to_xaml};
use silverpoint_scene::Scene;

use crate::loading::*;

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", " ", "0", "-1", "1e300", "-1e308", "1e-320", "NaN", "Infinity", "4294967296", "1e308,1e308", "1e308,1e308,1e308,1e308",
    "1,2,3,4,5,6", "é", "1é", "*", "%", "{", "{}", "{x:Null}", "{StaticResource sp-drawing-2}", "{StaticResource sp-shared-1}",
    "{sp:Text %ff%}", "{Binding}", "#", "sc#", "M0,0 A1e308,1 0 1 1 1e308,0", "0:0:1e9", "Forever", "99999999999.1:1:1", "(", "a[9].b",
    "data:,", "data:;base64,=", "url(#a)", "swell", "&#0;", "&amp;", "True",
];

pub(crate) fn cases(usual: u64) -> u64 {
    std::env::var("SILVERPOINT_FUZZ_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn values_in(text: &str) -> Vec<&str> {
    text.split('"').skip(1).step_by(2).collect()
}

fn mutated(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let (mut pieces, mut lines): (Vec<_>, Vec<_>) = (text.split('"').collect(), text.lines().collect());
        let (value, line, other) =
            (rng.usize(..pieces.len() / 2) * 2 + 1, rng.usize(1..lines.len()), rng.usize(1..lines.len()));
        text = match rng.u8(..8) {
            0 => {
                lines.insert(line, lines[other]);
                lines.join("\n")
            }
            1 => {
                lines.swap(line, other);
                lines.join("\n")
            }
            2 => {
                let names: Vec<_> = text
                    .split('<')
                    .filter_map(|tag| tag.split([' ', '>', '/']).next())
                    .filter(|name| !name.is_empty())
                    .collect();
                let [old, new] = [(); 2].map(|()| pick(rng, &names));
                text.replace(old, new)
            }
            choice => {
                pieces[value] = if choice == 3 { pick(rng, &values_in(&text)) } else { pick(rng, VALUES) };
                pieces.join("\"")
            }
        };
    }
    let mut bytes = text.into_bytes();
    if rng.u8(..8) == 0 {
        let at = rng.usize(..bytes.len());
        bytes[at] = rng.u8(..);
    }
    bytes
}

/// Whatever loads can be added to a scene and saved, and then loads and saves to the same text. Returns how many loaded.
pub(crate) fn survive_mutations_of(text: &str, cases: u64) -> u64 {
    let mut loaded = 0;
    for seed in 0..cases {
        let bytes = mutated(&mut Rng::with_seed(seed), text);
        let document = match Loader::new().read(&bytes, "fuzz") {
            Ok(document) => document,
            Err(error) => {
                assert!(error.location().is_some() && !error.cause().contains("parser failed"), "seed {seed}: {error}");
                continue;
            }
        };
        let mut scene = Scene::new();
        let root = scene.set_root(document).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        scene.advance(0.7);
        #[cfg(feature = "svg")]
        if seed % 4 == 0 {
            let export =
                silverpoint_markup::Export::new(&scene, root).area(silverpoint_scene::Rect::new(0.0, 0.0, 64.0, 64.0));
            let failures = [
                export.to_svg().err(),
                export.to_bitmap().err(),
                #[cfg(feature = "pdf")]
                export.to_pdf().err(),
            ];
            assert!(
                failures.iter().flatten().all(|error| !error.to_string().contains("failed")),
                "seed {seed}: {failures:?}"
            );
        }
        let first = match to_xaml(&scene, root) {
            Err(SaveError::Unsavable(_)) => continue,
            text => text.unwrap(),
        };
        let again =
            saved(&scene_of(Loader::new().parse(&first).unwrap_or_else(|error| panic!("seed {seed}: {error}"))));
        assert!(first == again, "seed {seed}:\n{first}\n{again}");
        loaded += 1;
    }
    loaded
}

#[test]
fn fuzzed_xaml_loads_or_is_refused_with_a_place() {
    let cases = cases(400);
    assert!(survive_mutations_of(VERSION_1, cases) > cases / 20);
}

#[test]
fn any_value_for_any_property_is_taken_or_changes_nothing() {
    let mut scene = load(VERSION_1);
    let properties: Vec<_> =
        VERSION_1.split('"').step_by(2).filter_map(|piece| piece.strip_suffix('=')?.rsplit(' ').next()).collect();
    let (values, ids, mut rng) = (values_in(VERSION_1), Vec::from_iter(scene.subtree(scene.root())), Rng::with_seed(7));
    let mut taken = 0;
    for _ in 0..cases(400) * 25 {
        let (id, value) =
            (ids[rng.usize(..ids.len())], if rng.bool() { pick(&mut rng, VALUES) } else { pick(&mut rng, &values) });
        let cut = value.get(..rng.usize(..=value.len() * 3)).unwrap_or(value);
        let before = scene.element(id).unwrap().settings();
        match set_property(&mut scene, id, pick(&mut rng, &properties), cut) {
            Ok(()) => taken += 1,
            Err(_) => assert_eq!(scene.element(id).unwrap().settings(), before),
        }
    }
    assert!(taken > 100);
}
