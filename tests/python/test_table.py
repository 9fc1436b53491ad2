import datetime
import gzip
import json
import os
import pickle

import duckdb
import pgnkit
import polars
import pyarrow as pa
import pytest
from conftest import CLASSICS, FAULTY, run
from games import as_pgn
from support import annotated_games, mixed_pgn, serving, write_archive


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("table") / "archive.pgn", 2.5)


def table_of(pgn, tmp_path, *arguments, **options):
    (tmp_path / "games.pgn").write_bytes(pgn if isinstance(pgn, bytes) else pgn.encode())
    table = pgnkit.read_table(tmp_path / "games.pgn", *arguments, **options)
    table.validate(full=True)
    return table


def test_every_field_of_a_game_is_what_pgn_convert_writes(tmp_path):
    names = [field.name for field in pgnkit.schema(pgnkit.fields()) if not pa.types.is_list(field.type)]
    rows = table_of(mixed_pgn(), tmp_path, names).to_pylist()
    asked = ",".join(names).replace("move_tree", "moves")
    records = run("pgn-convert", "--fields", asked, tmp_path / "games.pgn").records
    for row in rows:
        row["moves"] = row.pop("move_tree")
        row.update({name: json.loads(row[name]) for name in ("tags", "findings", "comments", "moves")})
        row["date"] = row["date"] and row["date"].isoformat()
    assert rows == records


def test_lists_hold_the_main_line_as_python_chess_has_it(tmp_path):
    table = table_of(as_pgn(annotated_games()), tmp_path, "moves,uci_moves,fens,clocks")
    for row, game in zip(table.to_pylist(), annotated_games(), strict=True):
        nodes = list(game.mainline())
        clocks = [node.clock() for node in nodes]
        assert row["moves"] == [node.san() for node in nodes]
        assert row["uci_moves"] == [node.uci() for node in nodes]
        assert row["fens"][-1:] == [node.board().fen() for node in nodes[-1:]]
        assert row["clocks"] == (pytest.approx(clocks) if any(each is not None for each in clocks) else None)


def test_a_list_of_notes_has_gaps_or_is_null(tmp_path):
    pgn = """1. e4 e5 {[%eval -0.25] fine} 2. Qh5?! {[%eval #-3]} *

[White "no notes"]\n\n1. d4 Kd2 *\n\n[White "no moves"]\n\n*\n\n[Variant "Crazyhouse"]\n\n1. e4 *"""
    assert table_of(pgn, tmp_path, "moves,evals,mates,move_nags,move_comments").to_pydict() == {
        "moves": [["e4", "e5", "Qh5"], ["d4"], [], None],
        "evals": [[None, -0.25, None], None, None, None],
        "mates": [[None, None, -3], None, None, None],
        "move_nags": [[None, None, "6"], None, None, None],
        "move_comments": [[None, "fine", None], None, None, None],
    }


def test_dates_and_numbers_have_real_types(tmp_path):
    pgn = (
        b'[White "R\xe9ti"]\n[Date "1924.03.22"]\n[WhiteElo "2500"]\n[TimeControl "90+0.5"]\n[Board "3"]\n\n*'
    )
    table = table_of(pgn, tmp_path, ["white", "date", "white_elo", "time_increment", "valid", "tag:Board"])
    assert table.schema.types == [pa.string(), pa.date32(), pa.int64(), pa.float64(), pa.bool_(), pa.string()]
    assert list(table.to_pylist()[0].values()) == ["Réti", datetime.date(1924, 3, 22), 2500, 0.5, True, "3"]


def test_rows_of_moves_flatten_the_lists(archive):
    games = pgnkit.read_table(archive, "moves")
    moves = pgnkit.read_table(archive, "white,san", rows="moves")
    assert moves["san"].to_pylist() == [san for game in games["moves"].to_pylist() for san in game or []]


def test_rows_of_findings_are_those_of_pgn_check(tmp_path):
    pgn = FAULTY.read_bytes() + b'\n[Date "\xe9\xff"]\n\n1. e4 \xfc\xfe *'
    rows = table_of(pgn, tmp_path, "code,line,column,move,message", rows="findings").to_pylist()
    records = run("pgn-check", "--format", "ndjson", stdin=pgn).records
    assert rows == [
        {name: each.get(name) for name in rows[0]} for game in records for each in game["findings"]
    ]


def test_where_and_the_rules_are_those_of_the_tools(tmp_path):
    assert (
        table_of(mixed_pgn(), tmp_path, "plies", where=["valid", "plies > 60"]).to_pylist()
        == run(
            "pgn-convert", "--fields", "plies", "--where", "valid and plies > 60", stdin=mixed_pgn()
        ).records
    )
    pgn = '[White "Таль"]\n\n1. Sf3+ *'.encode("cp1251")
    table = table_of(
        pgn, tmp_path, "white,moves,valid", encoding="cp1251", piece_letters="de", deny="wrong-mark"
    )
    assert table.to_pylist() == [{"white": "Таль", "moves": ["Nf3"], "valid": False}]


def test_a_table_may_have_no_rows_or_no_columns():
    assert pgnkit.read_table(CLASSICS, where="year < 0") == pgnkit.schema().empty_table()
    assert pgnkit.read_table(CLASSICS, []).shape == (pgnkit.check(CLASSICS).games, 0)


def test_threads_change_nothing(archive):
    one, three = (pgnkit.read_table(archive, threads=threads) for threads in (1, 3))
    three.validate(full=True)
    assert one == three
    assert one["white"].num_chunks > 1


def test_shards_hold_every_game_once(archive):
    shards = [pgnkit.read_table(archive, "offset,moves", shard=(index, 3)) for index in (1, 2, 3)]
    assert all(shard.num_rows for shard in shards)
    assert pa.concat_tables(shards) == pgnkit.read_table(archive, "offset,moves")


def test_duckdb_and_polars_take_a_scan(archive):
    plies = pgnkit.check(archive).plies
    assert duckdb.from_arrow(pgnkit.scan(archive)).sum("len(moves)").fetchall() == [(plies,)]
    assert polars.DataFrame(pgnkit.scan(archive, "moves"))["moves"].list.len().sum() == plies


def test_paths_may_be_directories_patterns_and_any_bytes(tmp_path):
    for name in (b"a.pgn", b"b\xff.pgn"):
        (tmp_path / os.fsdecode(name)).write_text("1. e4 *")
    for paths in (tmp_path, f"{tmp_path}/*.pgn", sorted(tmp_path.iterdir())):
        sources = pgnkit.read_table(paths, "source")["source"].to_pylist()
        assert sources == [f"{tmp_path}/a.pgn", f"{tmp_path}/bÿ.pgn"]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"columns": ["clock"]}, ValueError, "did you mean 'clocks'"),
        ({"rows": "move"}, ValueError, "did you mean 'moves'"),
        ({"where": "whit_elo > 3"}, ValueError, "white_elo"),
        ({"encoding": "klingon"}, ValueError, "unknown encoding"),
        ({"shard": (0, 2)}, ValueError, "count from 1"),
        ({"threads": 0}, ValueError, "threads"),
        ({"were": "valid"}, TypeError, "no option 'were'"),
        ({"paths": "absent.pgn"}, FileNotFoundError, "absent.pgn"),
        ({"paths": []}, ValueError, "no path"),
    ],
)
def test_a_mistake_is_raised_before_anything_is_read(options, error, words):
    with pytest.raises(error, match=words):
        pgnkit.scan(**{"paths": CLASSICS, **options})


def test_a_truncated_file_gives_its_games_and_then_an_error(tmp_path):
    cut = tmp_path / "cut.pgn.gz"
    cut.write_bytes(gzip.compress(mixed_pgn())[:-3000])
    reader = pgnkit.scan([cut, CLASSICS], "source")
    games = reader.read_next_batch().num_rows
    with pytest.raises(pgnkit.ReadError, match=r"cut\.pgn\.gz: ") as raised:
        reader.read_next_batch()
    assert pickle.loads(pickle.dumps(raised.value)).filename == str(cut)

    errors = []
    table = pgnkit.read_table([cut, CLASSICS], "source", on_error=errors.append)
    assert table.num_rows == games + pgnkit.check(CLASSICS).games
    assert [error.filename for error in errors] == [str(cut)]


def test_progress_ends_at_the_size_of_the_input(archive):
    seen = []
    pgnkit.check(archive, progress=lambda done, total: seen.append((done, total)))
    assert seen[-1] == (archive.stat().st_size,) * 2


def test_a_url_reads_as_its_file_does_and_keeps_its_secrets(archive):
    with serving(archive.parent) as server:
        url = f"{server.url}/archive.pgn"
        table = pgnkit.read_table(url.replace("//", "//ana:secret@") + "?signature=secret")
    assert table.drop_columns("source") == pgnkit.read_table(archive).drop_columns("source")
    assert table["source"].unique().to_pylist() == [url]


def test_a_url_may_name_a_directory_or_a_pattern(archive):
    for url in (f"file://{archive.parent}", f"file://{archive.parent}/*.pgn"):
        assert pgnkit.check(url) == pgnkit.check(archive)


def test_a_failing_server_is_an_error_that_names_the_url(archive):
    with serving(archive.parent) as server:
        with pytest.raises(FileNotFoundError, match=r"absent\.pgn"):
            pgnkit.check(f"{server.url}/absent.pgn")
        server.knows_ranges = False
        with pytest.raises(pgnkit.ReadError, match=r"archive\.pgn: .*range"):
            pgnkit.check(f"{server.url}/archive.pgn", shard=(2, 2))
        server.allows = lambda offset: False
        with pytest.raises(pgnkit.ReadError, match=r"archive\.pgn: .*500"):
            pgnkit.check(f"{server.url}/archive.pgn")
