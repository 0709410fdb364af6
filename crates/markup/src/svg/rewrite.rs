//! The document as usvg is to read it: well-formed, with its styles applied and its parts marked as the plan says.

use std::fmt::Write;

use super::cascade::Property;
use super::plan::{Plan, is_kept};
use super::tag::{NAMESPACE, Tag};
use super::value::pixels;
use crate::xml::{Content, Node, escape};

/// The first child of each viewport, by which its content is found among the groups that usvg makes around it.
const CONTENT_MARK: &str = "<g/>";

pub(super) fn for_usvg(root: Node<'_>, plan: &Plan<'_>) -> String {
    let mut out = String::with_capacity(root.xml.source.text.len());
    element(root, plan, &mut out);
    out
}

/// Recurses no deeper than the document has been found to be.
fn element(node: Node<'_>, plan: &Plan<'_>, out: &mut String) {
    let (tag, role) = (plan.cascade.tag(node), plan.role(node));
    let is_passed_over =
        !role.is_part && tag.is_drawn() && node.parent().is_some_and(|parent| plan.cascade.tag(parent).is_container());
    // What is not drawn in its place may still be referred to.
    let around = if is_passed_over { Some("defs") } else { role.is_wrapped.then_some("g") };
    let is_blank = plan.is_blank(node);
    let name = match tag {
        Tag::Switch | Tag::ForeignObject => "g",
        Tag::Shape if is_blank && node.name() != "rect" => "path",
        _ => node.name(),
    };
    if let Some(around) = around {
        out.extend(["<", around, ">"]);
    }
    out.extend(["<", name]);
    attributes(node, plan, is_blank, out);
    out.push('>');
    match tag {
        Tag::Text | Tag::Span => text(node, plan, is_blank, out),
        _ => {
            if matches!(tag, Tag::Viewport | Tag::Symbol) {
                out.push_str(CONTENT_MARK);
            } else if tag == Tag::Shape {
                // For a `<tref>` that names it.
                escape(out, &node.text());
            }
            for child in node.children().filter(|&child| plan.cascade.tag(child).is_read()) {
                element(child, plan, out);
            }
        }
    }
    out.extend(["</", name, ">"]);
    if let Some(around) = around {
        out.extend(["</", around, ">"]);
    }
}

fn text(node: Node<'_>, plan: &Plan<'_>, is_blank: bool, out: &mut String) {
    let is_span = |&child: &Node<'_>| plan.cascade.tag(child) == Tag::Span;
    if is_blank {
        // A letter, for usvg to tell where and in which font it would lie.
        let Some(span) = node.children().find(|span| is_span(span) && span.name() == "tspan") else {
            return out.push('0');
        };
        out.push_str("<tspan");
        attributes(span, plan, false, out);
        return out.push_str(">0</tspan>");
    }
    for piece in node.content() {
        match piece {
            Content::Text(words) => escape(out, &words),
            Content::Element(child) if is_span(&child) => element(child, plan, out),
            Content::Element(_) => {}
        }
    }
}

fn attributes(node: Node<'_>, plan: &Plan<'_>, is_blank: bool, out: &mut String) {
    let (tag, role) = (plan.cascade.tag(node), plan.role(node));
    let mut write = |name: &str, value: &str| {
        out.extend([" ", name, "=\""]);
        escape(out, value);
        out.push('"');
    };
    if node.index == 0 {
        write("xmlns", NAMESPACE);
    }
    if role.is_part || plan.cascade.id(node).is_some() {
        write("id", &plan.key(node));
    }
    // The scene hides these itself, so that they can be shown. The spans of a text have no elements of their own.
    let is_hidden_by_scene = !role.is_frozen && tag != Tag::Span && !(tag == Tag::Text && role.has_override);
    let is_transform_withheld = plan.withheld_transform(node).is_some();
    let mut style = String::new();
    for Property { name, value, .. } in plan.cascade.all(node) {
        match *name {
            "id" => {}
            "display" | "requiredExtensions" | "requiredFeatures" | "systemLanguage" if role.is_part => {}
            "visibility" if is_hidden_by_scene => {}
            "transform" | "transform-origin" if is_transform_withheld => {}
            "d" | "width" | "height" if is_blank => {}
            // usvg would put 3 in place of an order below 1. With no kernel it is seen to be invalid.
            "kernelMatrix" if plan.cascade.get(node, "order").is_some_and(has_number_below_one) => {}
            // Each picture has been read, and is known by its element.
            "href" if tag == Tag::Image || (node.name() == "feImage" && !value.starts_with('#')) => {
                write("href", &node.index.to_string());
            }
            // usvg takes these only from a style.
            "mix-blend-mode" | "isolation" | "font-kerning" | "image-rendering" => _ = write!(style, "{name}:{value};"),
            _ if is_kept(name) || !name.is_ascii() || (name.contains(':') && *name != "xml:space") => {}
            _ => write(name, value),
        }
    }
    if !style.is_empty() {
        write("style", &style);
    }
    // A stand-in, for usvg to tell what it would be painted with.
    if is_blank && node.name() == "rect" {
        for side in ["width", "height"] {
            write(side, plan.cascade.get(node, side).filter(|length| pixels(length) != Some(0.0)).unwrap_or("1"));
        }
    } else if is_blank && tag == Tag::Shape {
        write("d", "M0 0H1V1Z");
    }
}

fn has_number_below_one(list: &str) -> bool {
    svgtypes::NumberListParser::from(list).map_while(Result::ok).any(|number| number < 1.0)
}
