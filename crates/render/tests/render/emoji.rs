//! Glyphs in colour.

use silverpoint_render::View;
use silverpoint_scene::{Bitmap, Color, Element, Scene};
use skrifa::MetadataProvider;

use crate::fixture::*;

/// A full block, which fills its line.
const BLOCK: char = '\u{2588}';
/// One, in a font's numbers with 14 bits after the point.
const ONE: u16 = 1 << 14;

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// DejaVu Sans with a COLR table, and a palette of red and blue.
fn font_with(colr: &[u8]) -> Vec<u8> {
    let palette = [bytes(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    let plain = skrifa::FontRef::new(dejavu::sans::regular()).unwrap();
    let own = plain.table_directory().table_records().iter();
    let own = own.map(|table| (table.tag().to_be_bytes(), plain.table_data(table.tag()).unwrap().as_bytes()));
    let tables: Vec<_> = [(*b"COLR", colr), (*b"CPAL", &palette)].into_iter().chain(own).collect();
    let (mut head, mut body) = (bytes(&[1, 0, tables.len() as u16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let [offset, length] = [12 + 16 * tables.len() + body.len(), table.len()].map(|it| (it as u32).to_be_bytes());
        head.extend([*tag, [0; 4], offset, length].concat());
        body.extend_from_slice(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [head, body].concat()
}

fn block_glyph() -> u16 {
    skrifa::FontRef::new(dejavu::sans::regular()).unwrap().charmap().map(BLOCK).unwrap().to_u32() as u16
}

/// A table of version 1 in which the block is filled by a gradient of that format and geometry, from red to blue.
fn gradient_table(format: u8, geometry: &[u16]) -> Vec<u8> {
    let header = bytes(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    let (glyphs, outline) = (bytes(&[0, 1, block_glyph(), 0, 10]), bytes(&[10 << 8, 6, block_glyph()]));
    let gradient = [vec![format, 0, 0, 4 + 2 * geometry.len() as u8], bytes(geometry)].concat();
    [header, glyphs, outline, gradient, vec![0], bytes(&[2, 0, 0, ONE, ONE, 1, ONE])].concat()
}

/// The block at 1/32 pixel to a unit of the font, with its baseline at 59.4.
fn draw_block(colr: &[u8]) -> Bitmap {
    let mut scene = Scene::new();
    let family = scene.add_font(font_with(colr)).unwrap().remove(0);
    scene.add(Element::text_block(BLOCK.to_string()).font_family(family).font_size(64.0)).unwrap();
    draw(&scene, View::new(100, 100))
}

#[test]
fn layers_of_version_0_are_drawn_in_their_colour() {
    let picture = draw_block(&bytes(&[0, 1, 0, 14, 0, 20, 1, block_glyph(), 0, 1, block_glyph(), 1]));
    assert_pixel(&picture, (24, 30), Color::BLUE);
    assert_eq!(alpha(&picture, 60, 30), 0);
}

#[test]
fn gradients_of_version_1_run_the_way_that_the_font_says() {
    let rightwards = draw_block(&gradient_table(4, &[400, 0, 1168, 0, 400, 100]));
    assert_pixel(&rightwards, (5, 30), Color::RED);
    assert_pixel(&rightwards, (24, 30), Color::hex(0x80_0080));
    assert_pixel(&rightwards, (44, 30), Color::BLUE);

    // A quarter turn, anticlockwise from the right. The font counts angles in half turns from the left.
    let sweep = draw_block(&gradient_table(8, &[784, 800, ONE.wrapping_neg(), (ONE / 2).wrapping_neg()]));
    assert_pixel(&sweep, (44, 14), Color::hex(0x80_0080));
    assert_pixel(&sweep, (44, 54), Color::BLUE);
}

#[test]
fn a_glyph_that_paints_nothing_stays_empty() {
    let mut table = gradient_table(8, &[784, 800, 0, 0]);
    // A sweep through no angle, repeated.
    table[62] = 1;
    assert_eq!(ink(&draw_block(&table)), 0.0);
}

#[test]
fn a_damaged_colour_table_leaves_the_plain_outline() {
    let table = gradient_table(4, &[400, 0, 1168, 0, 400, 100]);
    assert_pixel(&draw_block(&table[..table.len() - 24]), (24, 30), Color::BLACK);
}

#[test]
fn an_emoji_is_in_colour_though_the_default_font_has_it_in_black() {
    let is_yellow = |pixel: &&[u8]| pixel[0] > 230 && pixel[2] < 100 && pixel[3] == 255;
    let yellow_in = |text: Element| draw_one(text.font_size(40.0)).rgba().chunks(4).filter(is_yellow).count();
    assert!(yellow_in(Element::text_block("1😀")) > 400);
    assert_eq!(yellow_in(Element::text_block("😀").font_family("DejaVu Sans")), 0);
}
