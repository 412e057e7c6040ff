//! Any bytes are refused, or are boards that read back from their own files.
#![no_main]

use wazir::notation::{Marks, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A long number in a FEN line or a JSON object rightly makes a board of hundreds of megabytes.
    let mut digits = bytes.split(|&byte| byte != 0 && !byte.is_ascii_digit());
    if bytes.iter().any(|byte| b"/{".contains(byte)) && digits.any(|run| run.len() > 3) {
        return;
    }
    let variant = Marks::default().with_free("0").with_placed("Q").with_fixed("S=silver").unwrap();
    for marks in [Marks::default(), Marks::default().with_free("0 é").with_walls("/["), variant] {
        for file in Reader::default().with_marks(marks).boards(bytes).into_iter().flatten() {
            let definitions = file.board.definitions();
            let marks = definitions.iter().try_fold(Marks::default(), |m, text| m.with_fixed(text));
            let text = wazir::render::board(&file.board, &[]).unwrap();
            let again = Reader::default().with_marks(marks.unwrap()).board(text.as_bytes());
            assert!(text.is_empty() || again.unwrap().board == file.board);
        }
    }
});
