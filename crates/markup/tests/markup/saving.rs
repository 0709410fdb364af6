use glam::{DAffine2, DVec2};
use silverpoint_markup::{Document, to_xaml};
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::*;

use crate::loading::*;
use crate::random::Random;

/// Each element's kind, number of children and settings. As text, since drawings are equal only to themselves.
fn described(scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    for element in scene.subtree(scene.root()).filter_map(|id| scene.get(id)) {
        lines.push(format!("{:?} of {}", element.kind(), scene.children(element.id()).count()));
        for setting in element
            .settings()
            .into_iter()
            .filter(|setting| element.parent().is_some() || setting.property() != Property::NameScope)
            .filter(|setting| {
                element.kind() != Kind::WrapPanel || *setting != Setting::Orientation(Orientation::Vertical)
            })
        {
            lines.push(format!("{setting:?}"));
            if let Setting::Fill(Some(Brush::Tile(tile))) | Setting::Stroke(Some(Brush::Tile(tile))) = &setting {
                match &tile.source {
                    TileSource::Drawing(drawing) => lines.extend(described(drawing.scene())),
                    TileSource::Bitmap(bitmap) => lines.push(format!("{:?}", bitmap.rgba())),
                    _ => unreachable!(),
                }
            }
        }
    }
    lines
}

/// The scene after saving and loading, which saves to the same text.
#[track_caller]
fn reloaded(scene: &Scene) -> Scene {
    let text = saved(scene);
    let document = Document::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let lost = document
        .warnings()
        .iter()
        .find(|it| !["cannot play", "is not exact"].iter().any(|kept| it.cause().contains(kept)));
    assert_eq!(lost, None, "{text}");
    let copy = scene_of(document);
    saved(&copy).lines().zip(text.lines()).for_each(|(again, first)| assert_eq!(again, first));
    assert_eq!(saved(&copy).len(), text.len());
    copy
}

#[test]
fn a_random_scene_loads_with_the_same_settings_and_saves_to_the_same_bytes() {
    for seed in 0..crate::fuzz::cases(300) {
        let scene = scene_of(Random::new(seed).element(3));
        let (before, after) = (described(&scene), described(&reloaded(&scene)));
        before.iter().zip(&after).for_each(|(before, after)| assert_eq!(before, after, "seed {seed}"));
        assert_eq!(before.len(), after.len(), "seed {seed}");
    }
}

#[test]
fn random_scenes_have_every_property_that_code_can_set() {
    let properties: Vec<_> = Random::new(0).settings().iter().map(|setting| setting.property() as usize).collect();
    // The rest are of controls, whose own tests save them.
    assert_eq!(properties, Vec::from_iter(0..Property::Layer as usize));
}

#[test]
fn version_1_loads_without_a_warning_and_saves_as_it_is() {
    // Only the root's tag, which names the version, differs.
    let again = saved(&load(VERSION_1));
    assert!(again.lines().skip(1).eq(VERSION_1.lines().skip(1)), "{again}");
    assert_eq!(described(&load(&again)), described(&load(VERSION_1)));
}

#[test]
fn version_1_has_every_property_and_keeps_its_meaning() {
    let mut scene = load(VERSION_1);
    let settings = scene.subtree(scene.root()).flat_map(|id| scene.element(id).unwrap().settings());
    let properties: std::collections::BTreeSet<_> = settings.map(|setting| setting.property() as usize).collect();
    let later = [Property::BlendMode, Property::Isolated, Property::EdgeMode, Property::Tint];
    let later = later.into_iter().chain([Property::HitParts, Property::TextAnchor, Property::Pivot, Property::Artwork]);
    let later = later.map(|it| it as usize).chain(Property::Dock as usize..=Property::TextTrimming as usize);
    let later = later.chain(Property::LayoutTransform as usize..=Property::Style as usize);
    let later: Vec<_> = later.chain(Property::Layer as usize..=Property::Triggers as usize).collect();
    assert_eq!(properties, (0..Property::Panel as usize).filter(|property| !later.contains(property)).collect());

    let (buoy, rope) = (named(&scene, "buoy"), named(&scene, "rope"));
    assert_eq!((buoy.rotation_degrees(), buoy.scale(), buoy.transform()), (90.0, DVec2::new(2.0, 1.0), None));
    assert_eq!((buoy.layers(), buoy.attribute("bell")), (Some(Layers::from_bits(6)), Some("ding\u{7}")));
    assert_eq!(
        (rope.stroke_units(), rope.dash_gaps(), rope.hit_stroke_thickness()),
        (StrokeUnits::Host, DashGaps::Hit, 12.0)
    );
    assert_eq!(named(&scene, "pennant").bitmap(), Some(&flag()));
    assert_eq!(named(&scene, "sign").text().unwrap().to_string(), "{Harbour}\nopen");
    scene.advance(1.0);
    let (boat, swell) = scene.find_part(scene.root(), "swell").unwrap();
    assert_eq!(scene.channel(boat, &Channel::Part(swell, Field::Angle)), Ok(3.0.into()));
}

#[test]
fn what_xaml_can_say_is_saved_in_its_own_words() {
    let text = saved(&in_canvas(
        "<Polygon Points='0,0 1,0 1,1' FillRule='Nonzero'/><Line X2='3'/><Border Background='Red' BorderBrush='Blue' CornerRadius='2'/>
        <TextBlock Foreground='Red'>a<Bold>b</Bold></TextBlock><Rectangle RadiusX='1' RadiusY='2' Canvas.Left='3'/>",
    ));
    assert!(!text.contains(" sp:") && !text.contains("<sp:"), "{text}");
}

#[test]
fn other_tools_get_a_rotation_as_a_matrix() {
    let text =
        saved(&scene_of(Element::canvas().rotation_degrees(90.0).transform(DAffine2::from_translation(DVec2::X))));
    assert!(text.contains(" RenderTransform=\"0,1,-1,0,0,1\""), "{text}");
}

#[test]
fn a_shared_geometry_picture_or_drawing_is_saved_once_and_loads_shared() {
    let outline = Geometry::polyline((0..100).map(|step| (f64::from(step), 7.25)));
    let drawing = Drawing::new(Element::canvas().name("motif"), Rect::default()).unwrap();
    let path = Element::path(outline).fill(TileBrush::new(flag())).stroke(TileBrush::new(drawing));
    let scene = scene_of(Element::canvas().children([path.clone().name("a"), path.name("b")]));
    assert_eq!(["99,7.25", "base64", "motif"].map(|mark| saved(&scene).matches(mark).count()), [1; 3]);
    let copy = reloaded(&scene);
    let [a, b] = ["a", "b"].map(|name| named(&copy, name));
    assert!(a.geometry().unwrap().id() == b.geometry().unwrap().id() && a.stroke() == b.stroke());
}

#[test]
fn a_very_long_polyline_is_saved_as_points_unless_it_is_shared() {
    let coast = Element::polyline((0..300).map(|step| (f64::from(step), 7.25)));
    for copies in [1, 3] {
        let text = saved(&reloaded(&scene_of(Element::canvas().children(vec![coast.clone(); copies]))));
        assert_eq!((text.matches("299,7.25").count(), text.contains("Points=")), (1, copies == 1));
    }
}

#[test]
fn any_rectangle_and_any_flattened_figure_saves_to_the_same_bytes_again() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut corner = || DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 10f64.powi(rng.i32(-9..9));
    let rects = (0..500).map(|_| Geometry::rect(Rect::from_corners(corner(), corner())));
    let dots = Geometry::parse("M0,0Z M1,0Z M2,0 A5,5 0 1 1 3,0").unwrap().transformed(DAffine2::from_scale(DVec2::Y));
    reloaded(&scene_of(Element::canvas().children(rects.chain([dots]).map(Element::path))));
}

#[test]
fn animated_values_and_transient_elements_are_not_saved() {
    let mut scene = in_canvas("<Path Name='a' Opacity='0.5'/>");
    let (before, id) = (saved(&scene), named(&scene, "a").id());
    scene.animate(id, Animation::new(Channel::Opacity).to(0.0)).unwrap();
    scene.advance(0.5);
    scene.add(Element::canvas().transient()).unwrap();
    assert_eq!(saved(&scene), before);
}

#[test]
fn a_subtree_saves_by_itself_with_the_scopes_in_it() {
    let (mut scene, rock) = (Scene::new(), Document::parse("<Canvas><Path Name='hull'/></Canvas>").unwrap());
    let field = scene.add(Element::canvas().name("field").children([rock.clone(), rock])).unwrap();
    let copy = load(&to_xaml(&scene, field).unwrap());
    assert!(
        copy.find("field") == Some(copy.root())
            && copy.children(copy.root()).all(|rock| copy.find_in(rock, "hull").is_some())
    );
}

struct Steps;

impl Panel for Steps {
    fn measure(&self, children: &mut PanelChildren<'_>, _: DVec2) -> DVec2 {
        (0..children.len()).for_each(|index| _ = children.measure(index, DVec2::splat(20.0)));
        DVec2::splat(100.0)
    }

    fn arrange(&self, children: &mut PanelChildren<'_>, _: DVec2) {
        (0..children.len()).for_each(|index| children.arrange(index, Rect::new(25.0 * index as f64, 5.0, 20.0, 20.0)));
    }
}

#[test]
fn an_applications_panel_is_saved_as_it_is_laid_out() {
    let wedge = Element::polygon([(-3.0, 0.0), (9.0, 0.0), (0.0, 4.0)]).fill(Color::RED);
    let children = [
        Element::new(Kind::Ellipse).fill(Color::RED).margin(2.0),
        Element::rectangle(4.0, 4.0).fill(Color::RED).rotation_degrees(30.0).transform_origin((0.5, 0.5)),
        wedge.clone().stretch(Stretch::Uniform),
        wedge.clone().transform_origin((1.0, 1.0)).scale((2.0, 2.0)),
        Element::border().child(wedge.horizontal_alignment(Align::End)),
    ];
    let scene = scene_of(Element::canvas().child(Element::panel(Steps).fill(Color::BLUE).children(children)));
    let boxes =
        |scene: &Scene| Vec::from_iter(scene.subtree(scene.root()).filter_map(|id| covered(scene, scene.get(id)?)));
    let (before, after) = (boxes(&scene), boxes(&reloaded(&scene)));
    assert_eq!((before.len(), after.len()), (6, 6));
    before
        .iter()
        .zip(after)
        .for_each(|(a, b)| assert!(a.min.abs_diff_eq(b.min, 1e-9) && a.max.abs_diff_eq(b.max, 1e-9), "{a:?} {b:?}"));
}
