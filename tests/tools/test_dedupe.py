import gzip
import json
import os
import random
import resource
import signal
import subprocess
import threading
import zipfile
from pathlib import Path

import chess
import pytest
from conftest import BIN, CLASSICS, run, verdicts
from games import as_pgn, random_games

SHORT = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6"
LINE = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5 Nc3 Bb7 Bg5 "
    "b4 Nb1 h6 Bh4 c5 dxe5 Nxe4 Bxe7 Qxe7 exd6 Qf6 Nbd2 Nxd6 Nc4 Nxc4 Bxc4 Nb6"
)
TAGS = {
    "Event": "Spring Open",
    "Site": "Lund",
    "Date": "2024.03.09",
    "Round": "3",
    "White": "Berg, Anna",
    "Black": "Yusupov, Boris",
    "Result": "1-0",
}


def first_plies(count):
    return " ".join(LINE.split()[:count])


def game(moves=LINE, **changes):
    tags = TAGS | changes
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {tags['Result']}\n\n"
    )


def dedupe(games, *args):
    """The kept text and the report's groups."""
    done = run("pgn-dedupe", "--report", "groups.ndjson", *args, stdin="".join(games), code=0)
    return done.out, [json.loads(line) for line in Path("groups.ndjson").read_text().splitlines()]


def reasons(games, *args):
    kept, groups = dedupe(games, *args)
    found = [group["reason"] for group in groups]
    assert (kept == "".join(games)) == ("same-game" not in found)
    return found


@pytest.mark.parametrize("moves", [SHORT, LINE])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        *({"White": name} for name in ["Anna Berg", "BERG,A", "A. Berg", "Bérg A"]),
        *({"Date": date} for date in ["2024.??.??", "2024-03-09", "09.03.2024", "????.??.??"]),
        *({"Round": value} for value in ["?", "03", "3.12"]),
        {"Event": "SPRING OPEN", "Site": "?", "WhiteFideId": "1"},
    ],
    ids=str,
)
def test_tags_in_another_spelling_describe_the_same_game(moves, changes):
    assert reasons([game(moves), game(moves, **changes)]) == ["same-game"]


@pytest.mark.parametrize("moves", [SHORT, LINE])
@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("White", "Berg, Anna Maria", "A. Berg"),
        ("White", "Bob_", "bob_"),
        ("EndTime", "10:00:00 PST", "10:00"),
        ("WhiteFideId", "0", "1503014"),
        ("EventDate", "2024.03.07", "2024.??.??"),
        ("Link", "https://www.chess.com/game/live/1", "http://chess.com/live/game/1"),
    ],
)
def test_a_value_that_says_less_or_is_written_otherwise_agrees(moves, tag, one, other):
    assert reasons([game(moves, **{tag: one}), game(moves, **{tag: other})]) == ["same-game"]


def assert_only_a_long_game_is_dropped(ours, theirs, doubt):
    for moves, reason in [
        ("1. e4 e5 2. Qh5", doubt),
        (first_plies(39), doubt),
        (first_plies(40), "same-game"),
    ]:
        assert reasons([game(moves, **ours), game(moves, **theirs)]) == [reason]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hansen, Jan", "Hansen, Jana"),
        ("Hansen, Daniel", "Hansen, Daniela"),
        ("Kim, Min", "Kim, Minho"),
        ("Stockfish", "Stockfish dev"),
        *(("bob", name) for name in ["bob_", "bob.", "bob-", "bobb"]),
        ("bob1", "1bob"),
        ("Li, Wei", "Wei, Li"),
        *(("Berg, Anna", name) for name in ["Berg", "WGM Anna Berg", "Berg, Anna N."]),
        *(("Yusupov, Boris", name) for name in ["Jussupow, Boris", "Youssoupov,Bo", "Yusipov, Boris"]),
    ],
)
@pytest.mark.parametrize("side", ["White", "Black"])
def test_a_short_game_needs_the_very_same_names(side, one, other):
    assert_only_a_long_game_is_dropped({side: one}, {side: other}, "names-differ")


@pytest.mark.parametrize(
    ("shared", "ours", "theirs"),
    [
        ({"Round": 1}, {"Event": "Club Blitz"}, {"Event": "Club Rapid"}),
        (
            {"Round": 1},
            {"Event": "Club Blitz", "TimeControl": 180},
            {"Event": "Club Rapid", "TimeControl": 5400},
        ),
        ({"Round": 1, "Event": "Open", "Date": "2024.??.??"}, {"Site": "Oslo"}, {"Site": "Bergen"}),
        ({}, {"Event": "Club"}, {"Event": "Club Blitz"}),
        ({}, {"TimeControl": 180}, {"TimeControl": 5400}),
        ({}, {"TimeControl": 180}, {"timecontrol": "-"}),
        ({}, {"Date": "09.03.2024"}, {"Date": "03.09.2024"}),
        ({"UTCTime": "10:00:00"}, {"WhiteElo": 1500}, {"WhiteElo": 1507}),
        ({}, {"Section": "A", "Annotator": "Eva"}, {"Section": "B"}),
    ],
    ids=str,
)
def test_a_short_game_stays_if_any_tag_disagrees(shared, ours, theirs):
    assert_only_a_long_game_is_dropped(shared | ours, shared | theirs, "tags-differ")


@pytest.mark.parametrize("moves", ["1. e4 e5 2. Qh5", LINE])
@pytest.mark.parametrize(
    ("shared", "tag", "one", "other"),
    [
        ({}, "EndTime", "10:00:00 PST", "11:30:00 PST"),
        ({}, "GameEndTime", "2024-03-09T10:00:00", "2024-03-09T11:30:00"),
        *(({}, tag, 1503014, 1503015) for tag in ["WhiteFideId", "BlackFideId", "WhiteUSCFID"]),
        ({"Time": "10:00:00"}, "StartTime", "10:00:00", "10:20:00"),
        ({"GameId": "x"}, "GameNo", 1, 2),
        ({"GameURL": "https://a.example/open"}, "Link", "https://a.example/1", "https://a.example/2"),
        ({"Link": "https://a.example/open"}, "Site", "https://a.example/1", "https://a.example/2"),
    ],
    ids=str,
)
def test_identifiers_and_times_part_games_of_any_length(moves, shared, tag, one, other):
    assert reasons([game(moves, **shared, **{tag: value}) for value in (one, other)]) == []


@pytest.mark.parametrize(
    ("tag", "one", "other", "vague"),
    [("White", "Hansen, Jan", "Hansen, Jana", "Hansen, J"), ("Section", "A", "B", "?")],
)
def test_a_vague_copy_never_joins_two_short_games(tag, one, other, vague):
    games = [game(SHORT + " {the richest}", **{tag: vague}), *(game(SHORT, **{tag: v}) for v in (one, other))]
    assert dedupe(games)[0] == "".join(games)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *(
            ({}, {"White": name})
            for name in ["Berg, Eva", "Bergman, Anna", "Anna", "Borg, Anna", "Berg, Anna 2"]
        ),
        ({}, {"White": TAGS["Black"], "Black": TAGS["White"]}),
        ({"White": "Engine 1.2"}, {"White": "Engine 2.1"}),
        ({"White": "anna"}, {"White": "anna_berg"}),
        ({}, {"Round": "4"}),
        ({"Round": "3.1"}, {"Round": "3.10"}),
        ({}, {"Date": "2024.03.10"}),
        ({"Date": "09.03.2024"}, {"Date": "10.03.2024"}),
        ({"Site": "https://lichess.org/abcdefgh"}, {"Site": "https://lichess.org/abcdefgH"}),
        ({"Link": "https://www.chess.com/game/live/1"}, {"Link": "https://www.chess.com/game/live/2"}),
        ({"UTCTime": "10:00:00"}, {"UTCTime": "10:00:41"}),
        ({"Board": "1"}, {"Board": "2"}),
        ({}, {"FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"}),
    ],
    ids=str,
)
def test_the_same_short_game_on_another_occasion_is_no_duplicate(ours, theirs):
    assert reasons([game(SHORT, **ours), game(SHORT, **theirs)]) == []


def test_a_long_game_in_another_round_or_under_another_link_is_no_duplicate():
    assert reasons([game(), game(Round="4")]) == []
    assert (
        reasons([game(Site="https://lichess.org/abcdefgh"), game(Site="https://lichess.org/hgfedcba")]) == []
    )
    assert reasons(
        [game(Site="http://lichess.org/abcdefgh"), game(Site="https://lichess.org/abcdefgh/black")]
    ) == ["same-game"]


def test_moves_are_compared_on_the_board():
    board = chess.Board()
    coordinates = " ".join(board.push_san(san).uci() for san in LINE.split())
    assert reasons([game(), game(coordinates), game(LINE.replace("O", "0"), FEN=chess.STARTING_FEN)]) == [
        "same-game"
    ]
    assert reasons([game("d4 d5 Nf3 Nf6 Nbd2"), game("d4 d5 Nf3 Nf6 Nfd2")]) == []
    promotion = {"FEN": "8/P6k/8/8/8/8/8/K7 w - - 0 1", "Result": "*"}
    assert reasons([game("a8=Q", **promotion), game("a8=R", **promotion)]) == []


def test_faulty_and_unchecked_games_are_compared_by_their_text():
    assert reasons([game("1. e4 e5 2. Ke3 Nf6"), game("1.e4 {!} e5\n2.Ke3 Nf6")]) == ["same-game"]
    assert reasons([game("e4 e5 Ke3 Nf6"), game("e4 e5 Qe3 Nf6"), game("e4 e5")]) == []
    assert reasons([game("e4 ( d4 d5"), game("e4 ( c4 c5"), game("e4 { e5"), game("e4 { c5")]) == []
    drops = [game(f"e4 d5 exd5 Qxd5 P@{square}", Variant="Crazyhouse") for square in ["e4", "c4", "e4"]]
    assert dedupe(drops)[0] == drops[0] + drops[1]
    assert reasons([game(SHORT), game(SHORT, Variant="Atomic")]) == []


def test_the_richest_copy_stays_in_its_place():
    clocks = game(" ".join(san + " {[%clk 0:10:00]}" for san in LINE.split()))
    annotated = game(LINE.replace("Nb8", "Nb8 {Breyer} (Na5)"), White="Berg,A")
    other = game(SHORT)
    kept, [group] = dedupe([game(Date="2024.??.??"), clocks, other, annotated, game()])
    assert kept == other + annotated
    assert [group["games"][0][key] for key in ["source", "index", "offset", "dropped"]] == [
        "-",
        4,
        len(game() + clocks + other),
        None,
    ]
    assert {entry["dropped"] for entry in group["games"][1:]} == {"fewer-annotations"}
    assert dedupe([game(Result="*"), game(White="Berg"), game()])[0] == game()


@pytest.mark.parametrize(
    ("reason", "games"),
    [
        ("results-differ", [game(), game(Result="0-1")]),
        ("dates-differ", [game(), game(Date="2024.03.10")]),
        ("players-differ", [game(), game(White="Holm, Eva")]),
        ("events-differ", [game(Event="Test 1"), game(Event="Test 2")]),
        ("thin-evidence", [game(SHORT, White="?", Black="NN")] * 2),
        ("thin-evidence", ["1. e4 e5 *\n\n"] * 2),
        ("thin-evidence", [game("", Round="?", Date="2024.??.??")] * 2),
        ("dates-differ", [game(EndDate=day) for day in ("2024.03.09", "2024.03.10")]),
        ("names-differ", [game(first_plies(30)), game(first_plies(30), White="NN")]),
        ("tags-differ", [game(SHORT, Round="?", WhiteElo=elo) for elo in (1500, 1507)]),
        ("tags-differ", [game(SHORT, Date="2024.??.??", Event=event) for event in ("Lund op", "Oslo op")]),
        ("notes-differ", [game("{Lesson one}"), game("{Lesson two}")]),
    ],
)
def test_doubtful_games_are_kept_and_listed(reason, games):
    assert reasons(games) == [reason]
    assert f"doubtful[{reason}]" in run("pgn-dedupe", stdin="".join(games), code=0).err


@pytest.mark.parametrize(
    ("tag", "one", "other", "vague"), [("Round", 1, 2, "?"), ("White", "Berg, Anna", "Berg, Axel", "Berg, A")]
)
def test_a_vague_copy_never_joins_two_games(tag, one, other, vague):
    games = [game(LINE + " {the richest}", **{tag: vague}), game(**{tag: one}), game(**{tag: other})]
    for turn in range(3):
        assert "fits-several" in reasons(games[turn:] + games[:turn])
        assert dedupe((games[turn:] + games[:turn]) * 2)[0] == "".join(games[turn:] + games[:turn])


def test_no_mix_of_vague_copies_loses_a_game():
    rng = random.Random(1)
    games = []
    for pairing in range(300):
        for _ in range(rng.randint(2, 8)):
            date, number = rng.choice(["2024.03.09", "2024.03.10", "2024.??.??"]), rng.choice("12?")
            note = " {" + "x" * rng.randrange(4) + "}"
            games.append(
                game(
                    LINE + note,
                    White=f"Player {pairing}",
                    Date=date,
                    Round=number,
                    Result=rng.choice(["1-0", "0-1", "*"]),
                )
            )
    groups = [group["games"] for group in dedupe(games)[1] if group["kind"] == "duplicates"]
    assert len(groups) > 50
    for group in groups:
        for key, vague in [("white", None), ("date", "2024.??.??"), ("round", None), ("result", "*")]:
            assert len({entry[key] for entry in group} - {vague}) <= 1


def test_a_long_prefix_matches_only_on_request():
    cut = game(first_plies(30), Result="*")
    assert reasons([cut, game()]) == []
    kept, [group] = dedupe([cut, game()], "--truncated")
    assert (kept, group["games"][1]["dropped"]) == (game(), "truncated")
    assert reasons([game(first_plies(19), Result="*"), game()], "--truncated") == []
    assert reasons([game(first_plies(30), Result="1/2-1/2"), game()], "--truncated") == ["results-differ"]
    assert reasons([game(first_plies(30) + " {mine}", Result="*"), game()], "--truncated") == ["notes-differ"]
    assert reasons([cut, game(), game(first_plies(30) + " Be3")], "--truncated") == ["fits-several"]


def test_planted_copies_are_found_with_any_number_of_threads():
    rng = random.Random(2)
    generated = random_games(3, 60, annotated=True)
    originals = [as_pgn([one]) for one in generated]
    copies = []
    for one in generated:
        nodes = list(one.mainline())
        if len(nodes) > 50 and rng.random() < 0.5:
            nodes[44].variations = []
            one.headers["Result"] = "*"
        one.headers["White"] = one.headers["White"].upper()
        one.headers["Date"] = one.headers["Date"][:4] + ".??.??"
        copies.append(one.accept(chess.pgn.StringExporter(comments=False, variations=False)) + "\n\n")
    text = "".join(copies * 24 + originals)
    assert len(text) > 2**19
    runs = [dedupe([text], "--truncated", "-j", threads) for threads in (1, 3)]
    assert runs[0] == runs[1]
    assert runs[0][0] == "".join(originals)


def test_kept_and_rejected_games_make_up_the_input():
    games = [game(SHORT), game(), game(SHORT), game(Round="4"), game(), game(Round="5")]
    kept, _ = dedupe(games, "--rejects", "rest.pgn", "--where", 'round != "4"')
    assert kept == games[0] + games[1] + games[5]
    assert Path("rest.pgn").read_text() == "".join(games[2:5])


@pytest.mark.parametrize("ending", ["1-0", "", "{open", "; note", "(d4"])
def test_games_that_become_neighbours_stay_apart(ending):
    Path("a.pgn").write_text(game() + '[White "Ana"]\n\n1. e4 ' + ending)
    Path("b.pgn").write_text(game() + "1. d4 d5 *")
    Path("c.pgn").write_text('[Black "Ben"]\n\n1. c4 *')
    found = verdicts(run("pgn-dedupe", "a.pgn", "b.pgn", "c.pgn", code=0).out)
    assert [verdict["plies"] for verdict in found] == [44, 1, 2, 1]


def test_pipes_and_archives_keep_their_names(tmp_path):
    with zipfile.ZipFile("week.zip", "w") as archive:
        archive.writestr("a.pgn", game())
    Path("b.pgn.gz").write_bytes(gzip.compress(game().encode()))
    os.mkfifo("fifo")
    Path("spool").mkdir()
    writer = threading.Thread(target=lambda: Path("fifo").write_bytes(Path("week.zip").read_bytes()))
    writer.start()
    arguments = ["week.zip", "b.pgn.gz", "fifo", "-", "-o", "out.pgn", "--report", "-", "--format", "ndjson"]
    done = run("pgn-dedupe", *arguments, stdin=game(), env={"TMPDIR": "spool"}, code=0)
    writer.join()
    assert [entry["source"] for entry in done.records[0]["games"]] == [
        "week.zip/a.pgn",
        "b.pgn.gz",
        "fifo/a.pgn",
        "-",
    ]
    assert (tmp_path / "out.pgn").read_text() == game()
    assert not any(Path("spool").iterdir())


def test_no_room_for_a_pipe_is_a_failure():
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    for options in [{"env": {"TMPDIR": "missing"}}, {"preexec_fn": limit_file_size}]:
        assert "TMPDIR" in run("pgn-dedupe", "-o", "out.pgn", stdin=game() * 9, code=2, **options).err
        assert not Path("out.pgn").exists()


@pytest.mark.parametrize(
    "change",
    [lambda path: path.write_text(game(Round="4")), lambda path: path.write_text(game() * 2), Path.unlink],
    ids=["edited", "longer", "gone"],
)
def test_an_input_that_changes_between_the_passes_is_a_failure(change):
    Path("a.pgn").write_text(game() * 5000)
    Path("b.pgn").write_text(game())
    command = [BIN / "pgn-dedupe", "a.pgn", "b.pgn", "-o", "out.pgn", "--report", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # The report comes before the last pass, and is too long for the pipe.
        process.stdout.read(1)
        change(Path("b.pgn"))
        error = process.communicate()[1]
    assert process.returncode == 2
    assert b"b.pgn: it changed" in error
    assert not Path("out.pgn").exists()


def test_a_broken_input_is_told_once_and_costs_no_other():
    Path("cut.pgn.gz").write_bytes(gzip.compress(CLASSICS.read_bytes())[:-200])
    done = run("pgn-dedupe", "cut.pgn.gz", "missing.pgn", CLASSICS, "-o", "out.pgn", code=2)
    assert (done.err.count("cut.pgn.gz"), done.err.count("missing.pgn")) == (1, 1)
    assert len(verdicts(Path("out.pgn.partial").read_bytes())) == len(verdicts(CLASSICS.read_bytes()))


@pytest.mark.parametrize(
    "arguments",
    [
        "-o a.pgn",
        "--rejects a.pgn",
        "--report a.pgn",
        "--report -",
        "-o x --rejects ./x",
        "--report x --rejects x",
    ],
)
def test_no_output_overwrites_an_input_or_another_output(arguments):
    Path("a.pgn").write_text(game() * 2)
    run("pgn-dedupe", "a.pgn", *arguments.split(), code=2)
    assert [path.read_text() for path in Path().iterdir()] == [game() * 2]


def test_copies_are_found_in_a_crowd_of_one_short_game():
    crowd = [game(moves, White=f"Berg {number}, Anna") for number in range(10000) for moves in (SHORT, "")]
    rematches = [game(SHORT, Round=number) for number in range(10000)]
    copies = [game(SHORT, White="A. Berg 7"), game(SHORT, Round=7)]
    assert dedupe(crowd + rematches + copies)[0] == "".join(crowd + rematches)


def test_text_from_a_game_is_harmless_in_the_report():
    done = run("pgn-dedupe", "-o", os.devnull, "--report", "-", stdin=game(White="\x1b[2JAna") * 2, code=0)
    assert "Ana" in done.out
    assert "\x1b" not in done.out
