//! Replays main lines, checking that each move is legal and nothing else.

use std::{fmt, io, ops::ControlFlow};

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use shakmaty::{CastlingMode, Chess, Position, PositionError, fen::Fen};

/// Values of the Variant tag, reduced to lower-case letters and digits, that mean the usual rules.
const PLAYABLE_VARIANTS: [&str; 8] = [
    "",
    "standard",
    "normal",
    "chess",
    "fromposition",
    "chess960",
    "fischerandom",
    "fischerrandom",
];

#[derive(Default)]
pub struct Counts {
    games: u64,
    plies: u64,
    faulty: u64,
    skipped: u64,
}

pub fn count(input: impl io::Read) -> io::Result<Counts> {
    let mut counts = Counts::default();
    let mut reader = Reader::new(input);
    while let Err(error) = reader.visit_all_games(&mut counts) {
        // After an unterminated tag or comment, the reader has moved on and can be resumed.
        if error.kind() != io::ErrorKind::InvalidData {
            return Err(error);
        }
        counts.faulty += 1;
    }
    Ok(counts)
}

fn is_playable(variant: &[u8]) -> bool {
    let reduced = variant
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric())
        .map(u8::to_ascii_lowercase);
    PLAYABLE_VARIANTS
        .iter()
        .any(|name| name.bytes().eq(reduced.clone()))
}

/// Chess960 castling covers the standard game too. What pgnkit only warns of is let through.
fn start_position(fen: Fen) -> Option<Chess> {
    fen.into_position(CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

impl Visitor for Counts {
    /// The FEN tag's position: absent, unplayable or ready.
    type Tags = Option<Option<Chess>>;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Self::Tags> {
        self.games += 1;
        ControlFlow::Continue(None)
    }

    fn tag(&mut self, start: &mut Self::Tags, name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        if name == b"FEN" {
            *start = Some(
                Fen::from_ascii(value.as_bytes())
                    .ok()
                    .and_then(start_position),
            );
        } else if name == b"Variant" && !is_playable(value.as_bytes()) {
            self.skipped += 1;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Self::Tags) -> ControlFlow<(), Chess> {
        let Some(position) = start.unwrap_or_else(|| Some(Chess::default())) else {
            self.faulty += 1;
            return ControlFlow::Break(());
        };
        ControlFlow::Continue(position)
    }

    fn san(&mut self, position: &mut Chess, token: SanPlus) -> ControlFlow<()> {
        let Ok(legal_move) = token.san.to_move(position) else {
            self.faulty += 1;
            return ControlFlow::Break(());
        };
        position.play_unchecked(legal_move);
        self.plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _position: Chess) {}
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            r#"{{"games":{},"plies":{},"faulty":{},"skipped":{}}}"#,
            self.games, self.plies, self.faulty, self.skipped
        )
    }
}
