"""pgn-stats's counts against DuckDB over pgn-convert's tables, and against python-chess."""

from collections import Counter

import chess
import duckdb
import pytest
from conftest import run
from stats_games import archive, legal_games, parsed_games, stats

GAME_FIELDS = (
    "index,event,site,round,white,black,result,white_elo,black_elo,date,year,month,eco,opening,time_control,"
    "time_base,time_increment,speed,termination,valid,plies,final_fen,ending,threefold,threefold_ply,fifty_ply"
)
SUMS = (
    "games wins draws losses unfinished ratings rating_sum rated_games rated_half_points opponent_rating_sum"
)
SUMS_IN_SQL = """count(*), count(*) FILTER (points = 2), count(*) FILTER (points = 1),
    count(*) FILTER (points = 0), count(*) - count(points), count(own), coalesce(sum(own), 0),
    count(points + other), coalesce(sum(points + 0 * other), 0), coalesce(sum(other + 0 * points), 0)"""


@pytest.fixture(scope="module")
def sql(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    database = duckdb.connect()
    for table, options in {
        "games": ["--fields", GAME_FIELDS],
        "moves": ["--skip-invalid"],
        "findings": [],
    }.items():
        run("pgn-convert", "--rows", table, *options, "-o", folder / f"{table}.csv", stdin=archive(), code=0)
        database.execute(f"CREATE TABLE {table} AS FROM read_csv('{folder}/{table}.csv', sample_size = -1)")
    database.execute("""
        CREATE VIEW whites AS FROM games SELECT *, 'white' AS color, white AS player, black AS opponent,
            white_elo AS own, black_elo AS other,
            CASE result WHEN '1-0' THEN 2 WHEN '1/2-1/2' THEN 1 WHEN '0-1' THEN 0 END AS points;
        CREATE VIEW sides AS FROM whites UNION ALL SELECT * REPLACE ('black' AS color, opponent AS player,
            player AS opponent, other AS own, own AS other, 2 - points AS points) FROM whites;
        CREATE VIEW pairs AS FROM sides
            WHERE CASE WHEN player IS NOT DISTINCT FROM opponent THEN color = 'white'
            ELSE coalesce(player < opponent, opponent IS NULL) END""")
    return lambda query: database.execute(query).fetchall()


@pytest.fixture(scope="module")
def whole():
    return stats(stdin=archive())


def nonzero(series):
    return {label: count for label, count in series.items() if count}


def as_tuples(rows, keys):
    return Counter(tuple(row[name] for name in [*keys, *SUMS.split()]) for row in rows)


@pytest.mark.parametrize(
    ("series", "label", "rows"),
    [
        ("results", "coalesce(result, '*')", "games"),
        ("endings", "coalesce(ending, 'none')", "games WHERE final_fen NOT NULL"),
        ("lengths", "plies", "games WHERE final_fen NOT NULL"),
        ("ratings", "own // 100 * 100", "sides WHERE own NOT NULL"),
        (
            "validity",
            "CASE valid WHEN true THEN 'valid' WHEN false THEN 'faulty' ELSE 'not-checked' END",
            "games",
        ),
        ("threefold_passed_up", "coalesce(result, '*')", "games WHERE threefold_ply < plies"),
        ("fifty_passed_up", "coalesce(result, '*')", "games WHERE fifty_ply < plies"),
        ("capture_squares", "uci[3:4]", "moves WHERE contains(san, 'x')"),
        ("knight_squares", "uci[3:4]", "moves WHERE san[1] = 'N'"),
    ],
)
def test_series_equal_duckdbs(sql, whole, series, label, rows):
    expected = dict(sql(f"SELECT ({label})::text, count(*) FROM {rows} GROUP BY 1"))
    assert len(expected) > 1
    # The table of moves holds only those of valid games.
    counted = stats("--where", "valid", stdin=archive()) if rows.startswith("moves") else whole
    assert nonzero(counted[series]) == expected


def test_totals_and_quality_equal_duckdbs(sql, whole):
    totals = sql("SELECT count(*), sum(plies), max(plies), sum(white_elo) + sum(black_elo) FROM games")
    assert totals == [(whole["games"], whole["plies"], whole["longest_plies"], whole["rating_sum"])]
    findings = sql("SELECT severity, code, reason, count(*) FROM findings GROUP BY ALL")
    assert {tuple(row.values()) for row in whole["findings"]} == set(findings)
    columns = "event site year round white black result white_elo black_elo eco time_control"
    missing = [sql(f"SELECT count(*) - count({column}) FROM games")[0][0] for column in columns.split()]
    assert list(whole["missing_tags"].values())[:-1] == missing
    assert whole["missing_tags"]["Termination"] == whole["games"] - archive().count("[Termination ")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("speeds", "speed"),
        ("time_controls", "time_control"),
        ("terminations", "termination"),
        ("months", "year,month"),
        ("openings", "eco,opening"),
    ],
)
def test_the_sections_lists_equal_duckdbs(sql, whole, name, keys):
    expected = sql(f"SELECT {keys}, {SUMS_IN_SQL} FROM whites GROUP BY ALL")
    assert as_tuples(whole[name], keys.split(",")) == Counter(expected)


@pytest.mark.parametrize(
    ("by", "columns", "view"),
    [
        ("player", "player", "sides"),
        ("player,color,year", "player, color, year", "sides"),
        ("rating,speed", "own // 200 * 200, speed", "sides"),
        ("opponent_rating:50", "other // 50 * 50", "sides"),
        ("pairing", "player, opponent", "pairs"),
        ("game_rating:500", "(own + other) // 2 // 500 * 500", "whites"),
        ("white,threefold,plies:25", "white, threefold, plies // 25 * 25", "whites"),
        ("date,time_increment", "date::text, time_increment", "whites"),
        ("tag(event)", "event", "whites"),
        ("tag:event", "event", "whites"),
    ],
)
def test_groups_equal_duckdbs(sql, by, columns, view):
    groups = stats("--by", by, stdin=archive())["groups"]
    keys = list(groups[0])[: list(groups[0]).index("games")]
    assert as_tuples(groups, keys) == Counter(
        sql(f"SELECT {columns}, {SUMS_IN_SQL} FROM {view} GROUP BY ALL")
    )


def test_clock_use_equals_duckdbs(sql, whole):
    expected = sql("""
        WITH readings AS (
            SELECT speed, move_number, round(clock * 1000) AS left_ms,
                first(clock) OVER own * 2 = time_base AS berserk,
                lag(left_ms) OVER own - left_ms + if(berserk, 0, round(time_increment * 1000)) AS spent_ms
            FROM moves JOIN games USING (index) WINDOW own AS (PARTITION BY index, color ORDER BY ply))
        SELECT speed, move_number, count(*), sum(left_ms), count(*) FILTER (spent_ms >= 0),
            coalesce(sum(spent_ms) FILTER (spent_ms >= 0), 0)
        FROM readings WHERE left_ms NOT NULL GROUP BY ALL""")
    assert {tuple(row.values()) for row in whole["clocks"]} == set(expected)
    assert sum(row["timed_moves"] for row in whole["clocks"]) > 50


def count_move(counts, board, move):
    mover = board.piece_type_at(move.from_square)
    target = move.to_square
    if board.is_castling(move):
        wing = "kingside" if board.is_kingside_castling(move) else "queenside"
        counts["castling", f"{chess.COLOR_NAMES[board.turn]}-{wing}"] += 1
        target = chess.square(6 if wing == "kingside" else 2, chess.square_rank(target))
    elif board.is_capture(move):
        counts["captures", chess.piece_name(board.piece_type_at(target) or chess.PAWN)] += 1
        counts["en_passant", ""] += board.is_en_passant(move)
    if move.promotion:
        counts["promotions", chess.piece_name(move.promotion)] += 1
    counts[f"{chess.piece_name(mover)}_squares", chess.square_name(target)] += 1


def cause_of_draw(board):
    causes = {
        "stalemate": board.is_stalemate(),
        "insufficient-material": board.is_insufficient_material(),
        "threefold": board.is_repetition(3),
        "fifty": board.halfmove_clock >= 100,
    }
    return next((cause for cause, holds in causes.items() if holds), "none")


def test_moves_and_draws_equal_python_chesss():
    expected = Counter()
    for game in parsed_games():
        board = game.board()
        for move in game.mainline_moves():
            count_move(expected, board, move)
            board.push(move)
        if game.headers["Result"] == "1/2-1/2":
            expected["draws", cause_of_draw(board)] += 1
    result = stats("--show", "moves,draws", stdin=legal_games())
    result["en_passant"] = {"": result["en_passant"]}
    counted = {(name, label): n for name, _ in expected for label, n in nonzero(result[name]).items()}
    assert counted == expected
    assert len(nonzero(result["draws"])) == 5


@pytest.mark.parametrize("line", ["", "e4", "Nf3 Nf6", "e4 e5"])
def test_next_moves_equal_python_chesss(line):
    target = chess.Board()
    for san in line.split():
        target.push_san(san)
    expected = Counter()
    for game in parsed_games():
        board = game.board()
        for move in [*game.mainline_moves(), None]:
            if board.occupied == target.occupied and board.epd() == target.epd():
                won = game.headers["Result"] == ("1-0" if target.turn else "0-1")
                expected.update(
                    {(move and board.san(move), "games"): 1, (move and board.san(move), "wins"): int(won)}
                )
                break
            if move:
                board.push(move)
    rows = stats("--explore", target.fen(), stdin=legal_games())["next_moves"]
    assert {(row["san"], name): row[name] for row in rows for name in ("games", "wins")} == expected
    assert rows == stats("--explore", line or "start", stdin=legal_games())["next_moves"] != []
