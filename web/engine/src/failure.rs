//! A message for the person at the page.

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure(pub String);

impl Failure {
    pub fn at(self, place: &str) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl From<wazir::Error> for Failure {
    fn from(error: wazir::Error) -> Self {
        match error.kind() {
            // Only the clock cancels here: the page stops work by ending its worker.
            wazir::ErrorKind::Cancelled => Self("the time limit was reached".into()),
            // No other message names a part of the command unless it is told to.
            _ => Self(error.to_string().replace("`wazir piece`", "the menu under “Piece”")),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self(format!("the request can't be read: {error}"))
    }
}
