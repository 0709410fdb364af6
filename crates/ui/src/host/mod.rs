//! What a platform supplies.

/// The system's clipboard, or a stand-in where there is no window.
pub(crate) trait Clipboard {
    fn get(&mut self) -> String;
    fn set(&mut self, text: String);
}

impl Clipboard for String {
    fn get(&mut self) -> String {
        self.clone()
    }

    fn set(&mut self, text: String) {
        *self = text;
    }
}
