//! What each card shows, in a box of 248 by 164.

use silverpoint::prelude::*;
use silverpoint::{
    Document, Drawing, Effect, FontStyle, GradientShape, Sampling, Span, Spread, StrokeUnits, TextAlignment,
    TextDecoration, TextWrapping, TileBrush, TileMode,
};

use crate::art::{self, BLUE, GOLD, INK, ROSE, TEAL};

pub(crate) fn all() -> Result<Vec<(&'static str, Element)>> {
    Ok(vec![
        ("Gradients", gradients()),
        ("Pens", pens()?),
        ("Hairlines", hairlines()),
        ("Opacity", opacity()?),
        ("Images and sprites", images()?),
        ("Tile brushes", tiles()?),
        ("Clips and masks", clips()?),
        ("Shadow and blur", effects()),
        ("Paragraphs", paragraphs()),
        ("Scripts and emoji", scripts()),
        ("Text as a shape", lettering()),
        ("SVG", Document::parse(art::BALLOON)?.into()),
    ])
}

fn group(children: impl IntoIterator<Item = Element>) -> Element {
    Element::canvas().children(children)
}

/// Six squares in two rows.
fn swatches(squares: [Element; 6]) -> Element {
    let place = |index: u8| (f64::from(index % 3) * 86.0, f64::from(index / 3) * 86.0);
    group((0..).zip(squares).map(|(index, square)| square.position(place(index))))
}

fn swatch() -> Element {
    Element::rectangle(76.0, 76.0).corner_radius(8.0)
}

fn sunset(gradient: Gradient) -> Gradient {
    gradient.stop(0.0, GOLD).stop(0.5, ROSE).stop(1.0, BLUE)
}

fn gradients() -> Element {
    let spread = |mut gradient: Gradient, spread| {
        gradient.spread = spread;
        swatch().fill(sunset(gradient))
    };
    let linear = || Gradient::linear((0.3, 0.3), (0.55, 0.55));
    let radial = |radius| {
        Gradient::new(GradientShape::Radial {
            center: DVec2::splat(0.5),
            radii: DVec2::splat(radius),
            origin: DVec2::splat(0.5 - radius / 2.5),
        })
    };
    swatches([
        spread(Gradient::linear((0.0, 0.0), (1.0, 1.0)), Spread::Pad),
        spread(linear(), Spread::Reflect),
        spread(linear(), Spread::Repeat),
        spread(radial(0.6), Spread::Pad),
        spread(radial(0.25), Spread::Reflect),
        Element::ellipse(76.0, 76.0).stroke(sunset(Gradient::linear((0.0, 0.0), (0.0, 1.0)))).stroke_thickness(16.0),
    ])
}

fn pens() -> Result<Element> {
    let corner = |x, cap, join, color| {
        let line = Element::polyline([(x + 10.0, 64.0), (x + 38.0, 16.0), (x + 66.0, 64.0)]);
        line.stroke(color).stroke_thickness(15.0).caps(cap).line_join(join)
    };
    let wave = Geometry::parse("M4,104 C50,70 80,138 124,104 S200,76 244,104")?;
    Ok(group([
        corner(0.0, LineCap::Flat, LineJoin::Miter, BLUE),
        corner(86.0, LineCap::Round, LineJoin::Round, TEAL),
        corner(172.0, LineCap::Triangle, LineJoin::Bevel, ROSE),
        Element::path(wave.clone()).stroke(INK).stroke_thickness(4.0).dashes([4.0, 2.0, 1.0, 2.0]),
        Element::path(wave)
            .position((0.0, 38.0))
            .stroke(GOLD)
            .stroke_thickness(9.0)
            .dashes([0.0, 1.6])
            .dash_cap(LineCap::Round)
            .caps(LineCap::Round),
    ]))
}

fn hairlines() -> Element {
    let ray = |index: u8| {
        let end = DVec2::from_angle((f64::from(index) * 3.0).to_radians()) * 160.0;
        Element::line((0.0, 0.0), end).stroke(INK).stroke_thickness(0.05 + f64::from(index) / 30.0)
    };
    let ring = |index: u8| {
        let circle = Geometry::ellipse((206.0, 124.0), DVec2::splat(5.0 + 5.0 * f64::from(index)));
        Element::path(circle).stroke(BLUE).stroke_units(StrokeUnits::Host)
    };
    let note = Element::text_block("These rings stay 1 px wide under zoom").font_size(11.0).fill(INK);
    group(
        (0..=30)
            .map(ray)
            .chain((0..8).map(ring))
            .chain([note.width(78.0).text_wrapping(TextWrapping::Wrap).position((172.0, 20.0))]),
    )
}

fn opacity() -> Result<Element> {
    let discs = |opacity| {
        [((0.0, 0.0), BLUE), ((40.0, 0.0), ROSE), ((20.0, 30.0), GOLD)]
            .map(|(at, color)| Element::ellipse(62.0, 62.0).position(at).fill(color).opacity(opacity))
    };
    let loops = Geometry::parse("M10,150 C90,150 100,108 66,108 S50,150 124,150 S216,108 182,108 S160,150 238,150")?;
    Ok(group([
        group(discs(0.6)).position((8.0, 0.0)),
        group(discs(1.0)).position((138.0, 0.0)).opacity(0.6),
        Element::path(loops).stroke(TEAL.with_alpha(130)).stroke_thickness(12.0).caps(LineCap::Round),
    ]))
}

fn images() -> Result<Element> {
    let (sheet, rings) = (art::sprite_sheet()?, art::rings()?);
    let sprite = |frame: f64| {
        Element::image(sheet.clone()).source_rect(Rect::new(8.0 * frame, 0.0, 8.0, 8.0)).size((76.0, 76.0))
    };
    let shrunk = |side: f64| Element::image(rings.clone()).size((side, side)).margin(38.0 - side / 2.0);
    Ok(swatches([
        sprite(0.0).sampling(Sampling::Pixelated),
        sprite(1.0).sampling(Sampling::Pixelated).transform_origin((0.5, 0.5)).rotation_degrees(15.0).scale((0.8, 0.8)),
        sprite(0.0),
        shrunk(76.0),
        shrunk(52.0).transform_origin((0.5, 0.5)).rotation_degrees(45.0),
        shrunk(32.0),
    ]))
}

fn tiles() -> Result<Element> {
    let leaf = Element::path(Geometry::parse("M0,0 Q10,0 10,10 Q0,10 0,0Z")?).fill(TEAL);
    let leaf = TileBrush::new(Drawing::new(leaf, Rect::new(0.0, 0.0, 10.0, 10.0))?);
    let hearts = art::heart()?;
    let tiled = |brush: &TileBrush, mode, degrees: f64| {
        let mut brush = brush.clone();
        (brush.viewport, brush.mode) = (Rect::new(0.0, 0.0, 0.25, 0.25), mode);
        brush.transform = DAffine2::from_angle(degrees.to_radians());
        swatch().fill(brush).stroke(INK.with_alpha(50))
    };
    Ok(swatches([
        tiled(&leaf, TileMode::Tile, 0.0),
        tiled(&leaf, TileMode::FlipX, 0.0),
        tiled(&leaf, TileMode::FlipXY, 0.0),
        tiled(&hearts, TileMode::Tile, 0.0),
        tiled(&hearts, TileMode::FlipY, 0.0),
        tiled(&hearts, TileMode::Tile, 30.0),
    ]))
}

fn clips() -> Result<Element> {
    let stripes = || {
        let stripe = |index: u8| Element::rectangle(76.0, 9.5).position((0.0, 9.5 * f64::from(index)));
        group((0..8).map(|index| stripe(index).fill([BLUE, GOLD][usize::from(index % 2)]))).size((76.0, 76.0))
    };
    let fade = |gradient: Gradient| gradient.stop(0.3, Color::BLACK).stop(1.0, Color::TRANSPARENT);
    let turned = Geometry::rect(Rect::new(-27.0, -27.0, 54.0, 54.0));
    Ok(swatches([
        stripes().clip(Geometry::ellipse((38.0, 38.0), (38.0, 38.0))),
        stripes().clip(art::star((38.0, 42.0), 40.0)),
        stripes().clip(turned.transformed(DAffine2::from_angle_translation(0.5, DVec2::splat(38.0)))),
        stripes().opacity_mask(fade(Gradient::linear((0.0, 0.0), (1.0, 0.0)))),
        stripes().opacity_mask(fade(Gradient::radial((0.5, 0.5), 0.5))),
        stripes().opacity_mask(art::heart()?),
    ]))
}

fn effects() -> Element {
    let star = |color, effect| Element::path(art::star((38.0, 38.0), 32.0)).fill(color).effect(effect);
    let shadow = |offset, radius, color| Effect::DropShadow { offset: DVec2::splat(offset), radius, color };
    swatches([
        star(GOLD, shadow(4.0, 0.0, INK)),
        star(GOLD, shadow(4.0, 9.0, INK.with_alpha(160))),
        star(Color::WHITE, shadow(0.0, 14.0, BLUE)),
        star(ROSE, Effect::Blur { radius: 2.0 }),
        star(ROSE, Effect::Blur { radius: 6.0 }),
        star(ROSE, Effect::Blur { radius: 16.0 }),
    ])
}

fn paragraph(text: impl Into<silverpoint::Text>, y: f64) -> Element {
    Element::text_block(text).position((0.0, y)).width(248.0).text_wrapping(TextWrapping::Wrap).fill(INK)
}

fn paragraphs() -> Element {
    let runs = [
        Span::new("One block can be "),
        Span::new("bold, ").font_weight(700),
        Span::new("italic, ").font_style(FontStyle::Italic).font_family("serif"),
        Span::new("large ").font_size(20.0).fill(ROSE),
        Span::new("and "),
        Span::new("underlined").text_decoration(TextDecoration::Underline).fill(BLUE),
        Span::new(", and it wraps."),
    ];
    let small = "At eleven pixels, text is hinted to the rows of the screen and placed exactly along them, so that it \
                 stays crisp and evenly spaced while it moves.";
    group([
        paragraph(runs, 0.0).font_size(14.0),
        paragraph(small, 62.0).text_alignment(TextAlignment::Justify),
        paragraph("centred", 126.0).text_alignment(TextAlignment::Center),
        paragraph("to the right", 144.0).text_alignment(TextAlignment::Right),
    ])
}

fn scripts() -> Element {
    let lines = [
        "Ελληνικά · Русский · Tiếng Việt",
        "مرحبا بالعالم (Arabic) 2024",
        "שלום עולם, hello",
        "नमस्ते दुनिया · வணக்கம்",
        "🚀 🎨 🧭 🌍 👩‍🔬 🇳🇴",
    ];
    group(
        (0..)
            .zip(lines)
            .map(|(row, line)| paragraph(line, 31.0 * f64::from(row)).font_size(if row == 4 { 26.0 } else { 16.0 })),
    )
}

fn lettering() -> Element {
    let spoke = |index: u8| {
        let word = Element::text_block("turned text").position((56.0, -8.0)).font_size(12.0).fill(INK);
        group([word]).position((-30.0, 78.0)).rotation_degrees(f64::from(index) * 14.0)
    };
    let title = Element::text_block("Quartz").font_size(60.0).font_weight(700).position((20.0, -18.0));
    let slanted = DAffine2::from_cols_array(&[1.0, -0.25, 0.0, 1.6, 0.0, 0.0]);
    let slanted = Element::text_block("skewed").font_size(32.0).position((122.0, 92.0)).transform(slanted).fill(TEAL);
    group((0..4).map(spoke).chain([title.fill(sunset(Gradient::linear((0.0, 0.0), (1.0, 0.0)))), slanted]))
}
