//! Outlines and names for what is under the pointer, and for what a dragged element overlaps.

use silverpoint::Bodies;
use silverpoint::prelude::*;

/// More outlines than this only hide each other. The rest are counted.
const MOST_SHOWN: usize = 12;
const FRONT: Color = Color::hex(0x2F62E0);
const BEHIND: Color = Color::hex(0x14A38B);
const OVERLAP: Color = Color::hex(0xF43F5E);
/// From the pointer to the tag with the name.
const TAG_OFFSET: DVec2 = DVec2::new(14.0, 18.0);

pub(crate) struct Inspector {
    viewport: ElementId,
    pub(crate) marks: ElementId,
    tag: ElementId,
    /// What the marks were made from. Regions are too dear to work out at each move of the pointer.
    subjects: Vec<(ElementId, DAffine2)>,
    dragged: Option<ElementId>,
    made_at: f64,
    report: String,
}

impl Inspector {
    /// `viewport` has the host's coordinates.
    pub(super) fn new(scene: &mut Scene, viewport: ElementId) -> Result<Self> {
        let marks = scene.add_to(viewport, Element::canvas().hit_testable(false))?;
        let tag = Element::border().fill(FRONT).corner_radius(4.0).padding((7.0, 3.0)).hit_testable(false);
        let tag = scene.add_to(
            viewport,
            tag.child(Element::text_block("").font_size(12.0).line_height(17.0).fill(Color::WHITE)),
        )?;
        Ok(Self { viewport, marks, tag, subjects: Vec::new(), dragged: None, made_at: 0.0, report: String::new() })
    }

    /// Brings the marks up to date, and returns what they show in words, if anything.
    pub(super) fn follow<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        document: ElementId,
        dragged: Option<ElementId>,
    ) -> Result<Option<&str>> {
        let pointer =
            ui.pointer().filter(|_| dragged.is_some() || (ui.captor().is_none() && ui.is_hovered(self.viewport)));
        let found = dragged.map_or_else(|| shapes_at(ui, document, pointer), |dragged| vec![dragged]);
        let subjects: Vec<_> = found.iter().filter_map(|&id| Some((id, ui.local_to_host(id).ok()?))).collect();
        let has_played = ui.is_animating() && !subjects.is_empty() && self.made_at != ui.seconds();
        if has_played || subjects != self.subjects || dragged != self.dragged {
            (self.subjects, self.dragged, self.made_at) = (subjects, dragged, ui.seconds());
            let (report, marks) = match dragged {
                Some(dragged) => overlaps(ui, document, dragged),
                None => stack(ui, document, &found),
            };
            self.report = report;
            ui.clear(self.marks)?;
            marks.into_iter().try_for_each(|mark| ui.add_to(self.marks, mark).map(drop))?;
        }
        self.show_tag(ui, pointer.zip(found.first().copied()))?;
        Ok(Some(self.report.as_str()).filter(|report| !report.is_empty()))
    }

    fn show_tag<S: 'static>(&self, ui: &mut Ui<S>, shown: Option<(DVec2, ElementId)>) -> Result {
        ui.edit(self.tag)?.visibility(if shown.is_some() { Visibility::Visible } else { Visibility::Hidden })?;
        if let Some((pointer, id)) = shown {
            let (text, name) = (ui.children(self.tag).next().unwrap_or_default(), name(ui, id));
            ui.set_text(text, name)?;
            let furthest = ui.element(self.viewport)?.actual_size() - ui.element(self.tag)?.actual_size();
            ui.edit(self.tag)?.position((pointer + TAG_OFFSET).min(furthest).round())?;
        }
        Ok(())
    }
}

/// The elements at the point, front to back, without the ancestors that are found through them.
fn shapes_at(stage: &Stage, document: ElementId, point: Option<DVec2>) -> Vec<ElementId> {
    let found = point.map(|point| stage.query().within(document).elements_at(point)).unwrap_or_default();
    // An ancestor comes straight after the last of its children.
    let is_shape = |&(index, &id): &(usize, &ElementId)| index == 0 || stage.parent(found[index - 1]) != Some(id);
    found.iter().enumerate().filter(is_shape).map(|(_, &id)| id).collect()
}

fn stack(stage: &Stage, document: ElementId, shapes: &[ElementId]) -> (String, Vec<Element>) {
    let Some((&front, behind)) = shapes.split_first() else { return Default::default() };
    let groups = stage.ancestry(front).take_while(|&id| Some(id) != stage.parent(document)).skip(1);
    let named_groups = groups.filter_map(|id| stage.get(id)?.name());
    let mut report = named_groups.fold(name(stage, front), |path, group| format!("{path} in {group}"));
    if !behind.is_empty() {
        report += &format!(",  over {}", list(stage, behind));
    }
    let outlines = behind.iter().take(MOST_SHOWN).map(|&id| outline(stage, id, BEHIND, 1.0));
    (report, outlines.chain([outline(stage, front, FRONT, 2.0)]).collect())
}

fn overlaps(stage: &Stage, document: ElementId, dragged: ElementId) -> (String, Vec<Element>) {
    let mut others = stage.query().within(document).bodies(Bodies::Shapes).overlapping(dragged);
    // It is no news that it lies on its own parent's background.
    others.retain(|&other| stage.ancestry(dragged).all(|above| above != other));
    let names = if others.is_empty() { "nothing".to_owned() } else { list(stage, &others) };
    let shown = others.iter().take(MOST_SHOWN);
    let shared =
        shown.clone().map(|&other| Element::path(stage.intersection(dragged, other)).fill(OVERLAP.with_alpha(110)));
    let marks = shared
        .chain(shown.map(|&other| outline(stage, other, OVERLAP, 1.0)))
        .chain([outline(stage, dragged, FRONT, 2.0)]);
    (format!("{} overlaps {names}", name(stage, dragged)), marks.collect())
}

fn outline(stage: &Stage, id: ElementId, color: Color, width: f64) -> Element {
    Element::path(stage.region(id)).stroke(color).stroke_thickness(width).line_join(LineJoin::Bevel)
}

fn name(scene: &Scene, id: ElementId) -> String {
    let Some(element) = scene.get(id) else { return String::new() };
    element.name().map_or_else(|| format!("{:?}", element.kind()), |name| format!("{name} ({:?})", element.kind()))
}

/// Each name once, with its count.
fn list(scene: &Scene, ids: &[ElementId]) -> String {
    let (mut counts, mut left_out) = (Vec::<(String, usize)>::new(), 0);
    for name in ids.iter().map(|&id| name(scene, id)) {
        match counts.iter().position(|(known, _)| *known == name) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MOST_SHOWN => counts.push((name, 1)),
            None => left_out += 1,
        }
    }
    let names = counts.into_iter().map(|(name, count)| if count > 1 { format!("{count} × {name}") } else { name });
    names.chain((left_out > 0).then(|| format!("and {left_out} more"))).collect::<Vec<_>>().join(", ")
}
