//! Any bytes are refused, or are a graph whose edges join two of its vertices.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((graph, _)) = wazir::notation::read_graph(bytes) {
        assert!(graph.edges().all(|(a, b)| a != b && (a.max(b) as usize) < graph.vertices()));
    }
});
