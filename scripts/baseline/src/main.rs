//! The benchmark's baseline: pgn-reader and shakmaty on one thread, doing as little as each job allows.
//! Every mode prints one JSON object of counts.

mod replay;

use std::{
    env,
    error::Error,
    fs::File,
    io::{self, BufRead, BufReader},
    process::ExitCode,
};

use shakmaty::{CastlingMode, Chess, fen::Fen};

const USAGE: &str = "usage: baseline replay FILE   replay the main line of each game
       baseline fen FILE      parse and validate one FEN a line
       baseline perft DEPTH   count the move paths from the start position";

fn validate_fens(file: File) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut line = Vec::new();
    let (mut lines, mut valid) = (0u64, 0u64);
    while reader.read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii();
        if !text.is_empty() {
            let is_valid = Fen::from_ascii(text)
                .is_ok_and(|fen| fen.into_position::<Chess>(CastlingMode::Standard).is_ok());
            lines += 1;
            valid += u64::from(is_valid);
        }
        line.clear();
    }
    println!(r#"{{"lines":{lines},"valid":{valid}}}"#);
    Ok(())
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [mode, operand] = arguments else {
        return Err(USAGE.into());
    };
    let open = || File::open(operand).map_err(|error| format!("{operand}: {error}"));
    match mode.as_str() {
        "replay" => println!("{}", replay::count(open()?)?),
        "fen" => validate_fens(open()?)?,
        "perft" => {
            let nodes = shakmaty::perft(&Chess::default(), operand.parse()?);
            println!(r#"{{"nodes":{nodes}}}"#);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
