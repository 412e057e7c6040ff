//! Any bytes are refused, or are a list of squares on the board that reads back.
#![no_main]

use wazir::notation::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = wazir::Board::new(7, 9);
    let read = |reader: Reader, bytes: &[u8]| {
        Ok::<_, wazir::Error>(reader.squares(bytes)?.on(board.size())?.0)
    };
    let contest = Reader::default().with_header(true).with_origin(0).unwrap();
    for squares in [Reader::default(), contest].into_iter().flat_map(|reader| read(reader, bytes)) {
        assert!(squares.iter().all(|&square| board.get(square).is_some()));
        let text = String::from_iter(squares.iter().map(|square| format!("{square}\n")));
        assert_eq!(read(Reader::default(), text.as_bytes()), Ok(squares));
    }
});
