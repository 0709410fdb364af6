//! Behaviour that belongs to every element of a class, which is how controls are made.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use silverpoint_scene::backend::{self, ChangeCursor, Dirty, Standing};
use silverpoint_scene::{ElementId, ElementRef, Kind};

use super::Ui;
use super::handlers::Handler;
use crate::error::Result;
use crate::input::{Event, On};

pub(crate) struct Classes<S> {
    behaviours: FxHashMap<String, Handler<S>>,
    members: BTreeSet<ElementId>,
    changes: ChangeCursor,
}

impl<S> Default for Classes<S> {
    fn default() -> Self {
        Self { behaviours: FxHashMap::default(), members: BTreeSet::new(), changes: ChangeCursor::default() }
    }
}

impl<S: 'static> Ui<S> {
    /// Gives a behaviour to every element, now and later, whose attribute `"class"` is `class`, in place of any before.
    /// A scroll viewer without that attribute is of the class `"ScrollViewer"`.
    ///
    /// The behaviour sees every event that reaches such an element, handled or not, before the element's own handlers,
    /// and gets [`On::Refresh`] to bring its looks in line with its attributes. A whole control, with typed state,
    /// styles and a name in XAML, is better written as a `controls::Control`.
    ///
    /// ```
    /// # use silverpoint_scene::{Color, Element};
    /// # use silverpoint_ui::{App, Harness, On, Ui};
    /// let mut ui = Ui::<()>::new("Lamps", (100.0, 100.0));
    /// ui.define("Lamp", |_, ui, event| {
    ///     let lamp = event.current();
    ///     let is_lit = ui.element(lamp)?.attribute("lit") == Some("true");
    ///     match event.kind() {
    ///         On::Click => ui.edit(lamp)?.attribute("lit", (!is_lit).to_string())?,
    ///         On::Refresh => ui.edit(lamp)?.fill(if is_lit { Color::ORANGE } else { Color::GRAY })?,
    ///         _ => return Ok(()),
    ///     };
    ///     Ok(())
    /// });
    /// let lamp = ui.add(Element::ellipse(20.0, 20.0).attribute("class", "Lamp"))?;
    ///
    /// let mut test = Harness::new(App::new(ui, ()))?;
    /// test.click_on(lamp)?;
    /// assert_eq!(test.ui.element(lamp)?.fill(), Some(&Color::ORANGE.into()));
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    pub fn define(&mut self, class: &str, behaviour: impl FnMut(&mut S, &mut Ui<S>, &mut Event) -> Result + 'static) {
        self.classes.behaviours.insert(class.to_owned(), Rc::new(RefCell::new(behaviour)));
        self.refresh_all();
    }

    /// Sends [`On::Refresh`] to every element that has a behaviour, as after a change of theme.
    pub fn refresh_all(&mut self) {
        self.classes.changes = ChangeCursor::default();
        self.focus.is_stale = true;
    }

    pub(crate) fn class_of(&self, id: ElementId) -> Option<&str> {
        let element = self.get(id)?;
        element.attribute("class").or((element.kind() == Kind::ScrollViewer).then_some("ScrollViewer"))
    }

    pub(crate) fn behaviour_of(&self, id: ElementId) -> Option<Handler<S>> {
        self.classes.behaviours.get(self.class_of(id)?).cloned()
    }

    pub(crate) fn queue_refreshes(&mut self) {
        if self.classes.behaviours.is_empty() {
            return;
        }
        let (mut due, mut reflagged) = (BTreeSet::new(), BTreeSet::new());
        if let Some(changes) = self.classes.changes.catch_up(&self.stage) {
            let relevant = Dirty::ADDED | Dirty::REMOVED | Dirty::STATE | Dirty::SHAPE | Dirty::FLAGS | Dirty::PARENT;
            for (id, dirty) in changes.filter(|(_, dirty)| dirty.any(relevant)) {
                if self.behaviour_of(id).is_some() {
                    due.insert(id);
                } else {
                    self.classes.members.remove(&id);
                    // A control keeps up with what is put in its parts.
                    if self.get(id).is_some_and(|part| part.attribute("part") == Some("items")) {
                        due.extend(self.ancestry(id).find(|&above| self.get(above).is_some_and(is_control)));
                    }
                }
                if dirty.any(Dirty::FLAGS | Dirty::PARENT) && self.children(id).next().is_some() {
                    reflagged.insert(id);
                }
            }
        } else {
            self.classes.members.clear();
            due.extend(self.subtree(self.root()).filter(|&id| self.behaviour_of(id).is_some()));
        }
        // Being enabled is inherited. Whichever is shorter is searched: the subtree, or the list of members.
        let members = &self.classes.members;
        for top in reflagged {
            if self.subtree(top).nth(members.len()).is_none() {
                due.extend(self.subtree(top).filter(|id| members.contains(id)));
            } else {
                due.extend(members.iter().filter(|&&id| self.ancestry(id).any(|above| above == top)));
            }
        }
        self.classes.members.extend(&due);
        due.into_iter().for_each(|id| self.emit(id, On::Refresh));
    }
}

fn is_control(element: ElementRef<'_>) -> bool {
    backend::standing(element).any(Standing::CONTROL)
}
