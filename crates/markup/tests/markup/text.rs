use silverpoint_scene::{Color, FontStyle, Span, Text, TextDecoration};

use crate::loading::*;

fn text_of(content: &str) -> Text {
    named(&load(&format!("<TextBlock Name='a'>{content}</TextBlock>")), "a").text().unwrap().clone()
}

#[test]
fn blanks_collapse_as_in_xaml() {
    let cases = [
        ("\n  two\n   words  ", "two words"),
        ("<Run Text='a'/>\n<Run Text='b'/><Run Text=' c '/>", "a b c "),
        (" one <LineBreak/>\n two <Bold> three </Bold> four", "one\ntwo three four"),
        ("<Span xml:space='preserve'> a\n  b</Span>", " a\n  b"),
        ("a<!-- gone -->b&#160;", "ab\u{A0}"),
    ];
    for (content, expected) in cases {
        assert_eq!(text_of(content).to_string(), expected);
    }
}

#[test]
fn runs_take_their_style_from_the_spans_around_them() {
    let text = text_of(
        "a<Bold>b<Italic><Run Foreground='Red' FontSize='9pt' Text='c'/></Italic></Bold><Underline>d</Underline>",
    );
    let c = Span::new("c").font_weight(700).font_style(FontStyle::Italic).fill(Color::RED).font_size(12.0);
    assert_eq!(
        text.spans(),
        [Span::new("a"), Span::new("b").font_weight(700), c, Span::new("d").text_decoration(TextDecoration::Underline)]
    );
}

#[test]
fn a_text_block_inherits_its_font_unless_a_style_or_itself_sets_it() {
    let scene = load(
        "<UserControl FontSize='20' FontFamily='Serif' Foreground='Red'><Canvas TextElement.FontWeight='Bold'>
        <Canvas.Resources><Style x:Key='s'><Setter Property='FontSize' Value='30'/></Style></Canvas.Resources>
        <TextBlock Name='a'/><TextBlock Name='b' Style='{StaticResource s}' Foreground='Blue'/></Canvas></UserControl>",
    );
    let (a, b) = (named(&scene, "a"), named(&scene, "b"));
    assert_eq!(
        (a.font_size(), a.font_family(), a.font_weight(), a.fill()),
        (20.0, Some("Serif"), 700, Some(&solid(Color::RED)))
    );
    assert_eq!((b.font_size(), b.fill()), (30.0, Some(&solid(Color::BLUE))));
}

#[test]
fn a_path_icon_is_filled_with_the_foreground() {
    let scene = load("<Page Foreground='Red'><PathIcon Name='a' Data='M0,0 H1 V1Z'/></Page>");
    assert_eq!(named(&scene, "a").fill(), Some(&solid(Color::RED)));
}

#[test]
fn a_font_file_is_a_warning_and_its_family_is_kept() {
    let scene =
        load_warning("<TextBlock Name='a' FontFamily='pack://application:,,,/fonts/#Pixel,Serif'/>", "add_font");
    assert_eq!(named(&scene, "a").font_family(), Some("Pixel,Serif"));
}

#[test]
fn text_in_a_content_control_is_a_text_block() {
    for label in ["<Label>Hi</Label>", "<Label Content='Hi'/>"] {
        let scene = load(label);
        assert_eq!(scene.element(scene.children(scene.root()).next().unwrap()).unwrap().text(), Some(&"Hi".into()));
    }
}

#[test]
fn a_text_block_with_only_elements_in_it_puts_them_in_a_row() {
    let scene = in_canvas(
        r#"<TextBlock FontSize="20"> <Rectangle Width="30" Height="9"/>
             <Border><TextBlock x:Name="word" Text="a"><TextBlock.Foreground><SolidColorBrush><SolidColorBrush.Color>
               <Color ScA="1" ScB="0.2140"/></SolidColorBrush.Color></SolidColorBrush></TextBlock.Foreground></TextBlock></Border>
           </TextBlock>"#,
    );
    let word = named(&scene, "word");
    assert_eq!((scene.local_to_host(word.id()).unwrap().translation.x, word.font_size()), (30.0, 20.0));
    assert_eq!(word.fill(), Some(&solid(Color::rgb(0, 0, 127))));
    load_warning("<TextBlock>a <Rectangle/></TextBlock>", "<Rectangle> is not supported here");
}
