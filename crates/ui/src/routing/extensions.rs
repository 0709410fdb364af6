//! State that the layers above routing keep in a `Ui`, one value of each type.

use std::any::Any;

#[derive(Default)]
pub(crate) struct Extensions(Vec<Box<dyn Any>>);

impl Extensions {
    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|state| state.downcast_ref())
    }

    /// The value, which is made if there is none yet.
    pub(crate) fn get_mut<T: Any + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::<T>::default());
        }
        self.0.iter_mut().find_map(|state| state.downcast_mut()).unwrap_or_else(|| unreachable!("it was just made"))
    }
}
