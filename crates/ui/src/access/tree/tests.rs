use silverpoint_scene::backend::ChangeCursor;
use silverpoint_scene::{Color, Element, Visibility};

use super::*;
use crate::app::App;
use crate::controls;

/// Keeps the nodes as AccessKit does.
#[derive(Default)]
struct Reader {
    tree: Tree,
    cursor: ChangeCursor,
    nodes: FxHashMap<NodeId, Node>,
}

impl Reader {
    fn catch_up(&mut self, ui: &Ui<()>) -> TreeUpdate {
        let update = self.tree.update(ui, self.cursor.catch_up(ui).map(Iterator::collect));
        self.nodes.extend(update.nodes.iter().cloned());
        let (mut reached, mut waiting) = (FxHashSet::default(), vec![WINDOW]);
        while let Some(id) = waiting.pop() {
            assert!(reached.insert(id), "{id:?} has two parents");
            waiting.extend(self.nodes[&id].children());
        }
        assert!(update.nodes.iter().all(|(id, _)| reached.contains(id)), "a node came without its parent");
        self.nodes.retain(|id, _| reached.contains(id));
        update
    }
}

fn random_element(rng: &mut fastrand::Rng) -> Element {
    let shape = Element::ellipse(10.0 + rng.f64() * 30.0, 20.0).fill(Color::RED);
    match rng.u8(..9) {
        0 => controls::button("Save"),
        1 => controls::list_box(["a", "b", "c"]),
        2 => controls::text_box("some words"),
        3 => Element::text_block("label"),
        4 => Element::canvas().attribute("role", "Label"),
        5 => Element::canvas().attribute("label", "group").child(shape),
        6 => Element::stack_panel(),
        7 => Element::canvas(),
        _ => shape,
    }
}

#[test]
fn a_tree_kept_up_to_date_equals_a_fresh_one() {
    for seed in 0..25 {
        let (mut rng, mut reader) = (fastrand::Rng::with_seed(seed), Reader::default());
        let mut app = App::new(Ui::<()>::new("", (400.0, 300.0)), ());
        let root = app.ui.root();
        app.ui.enable_undo(root).unwrap();
        for step in 0..80 {
            for _ in 0..rng.u8(1..4) {
                let all: Vec<_> = app.ui.subtree(app.ui.root()).collect();
                let ui = &mut app.ui;
                let [id, other] = [(); 2].map(|()| all[rng.usize(..all.len())]);
                let is_on = rng.bool();
                // Many of these are refused, which changes nothing.
                _ = match rng.u8(..14) {
                    0 => ui.remove(id),
                    1 => ui.reparent(id, other),
                    2 => ui.edit(id).and_then(|it| it.move_by((3.0, 5.0))).map(drop),
                    3 => ui.edit(id).and_then(|it| it.z_index(rng.i32(..) % 3)).map(drop),
                    4 => ui.edit(id).and_then(|it| it.text(if is_on { "new" } else { "" })).map(drop),
                    5 => ui.edit(id).and_then(|it| it.focusable(is_on)?.enabled(rng.bool())).map(drop),
                    6 => {
                        ui.edit(id).and_then(|it| it.attribute("role", if is_on { "Button" } else { "None" })).map(drop)
                    }
                    7 => {
                        let visibility = if is_on { Visibility::Visible } else { Visibility::Collapsed };
                        ui.edit(id).and_then(|it| it.visibility(visibility)).map(drop)
                    }
                    8 => {
                        ui.undo();
                        continue;
                    }
                    9 => {
                        ui.focus(Some(id));
                        continue;
                    }
                    _ => ui.add_to(if is_on { id } else { all[0] }, random_element(&mut rng)).map(drop),
                };
                ui.end_undo_step();
            }
            app.advance(0.0).unwrap();
            let (update, fresh) = (reader.catch_up(&app.ui), app.ui.accessibility_tree());
            assert_eq!(
                (update.focus, reader.nodes.len()),
                (fresh.focus, fresh.nodes.len()),
                "seed {seed}, step {step}"
            );
            for (id, node) in &fresh.nodes {
                assert_eq!(reader.nodes.get(id), Some(node), "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_change_visits_only_the_nodes_that_it_affects() {
    let (mut ui, mut reader) = (Ui::<()>::new("", (400.0, 300.0)), Reader::default());
    let board = ui.add(Element::canvas().children((0..1000).map(|_| Element::ellipse(9.0, 9.0)))).unwrap();
    let note = ui.add_to(board, Element::text_block("note")).unwrap();
    let labels: Vec<_> = (0..1000).map(|_| ui.add(Element::text_block("0")).unwrap()).collect();
    assert_eq!(reader.catch_up(&ui).nodes.len(), 1002);

    reader.tree.visits = 0;
    ui.edit(labels[7]).unwrap().text("1").unwrap();
    ui.edit(board).unwrap().move_by((5.0, 0.0)).unwrap();
    let told: FxHashSet<_> = reader.catch_up(&ui).nodes.into_iter().map(|(id, _)| id).collect();
    assert_eq!(told, [labels[7], note].map(node_id).into_iter().collect());
    assert!(reader.tree.visits <= 6, "{} visits", reader.tree.visits);
}
