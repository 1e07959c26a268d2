//! The music of each chapter.

use crate::stage::audio::Piece;
use crate::stage::audio::pieces::{BOSSA, GARDEN, HABANERA, WALTZ};

/// No two chapters in a row have the same.
pub fn of_chapter(chapter: usize) -> &'static Piece {
    [&BOSSA, &WALTZ, &GARDEN, &HABANERA][chapter % 4]
}
