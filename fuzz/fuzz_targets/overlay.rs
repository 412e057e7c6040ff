//! Any bytes are refused, or are weights or regions for a board of their own size.
#![no_main]

use wazir::notation::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = Reader::default();
    for overlay in [reader.weights(bytes), reader.regions(bytes)].into_iter().flatten() {
        let laid = overlay.on(overlay.size().clone().into());
        assert!(laid.err().is_none_or(|error| error.kind() == wazir::ErrorKind::Limit));
    }
});
