import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, CLASSICS, FAULTY, run, verdicts
from games import as_pgn, facts, random_games


def kinds(pgn, *args):
    found = [finding for record in verdicts(pgn, *args) for finding in record["findings"]]
    return ["/".join(filter(None, [finding["code"], finding["reason"]])) for finding in found]


def on_terminal(tool, *args, **environment):
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", **environment}
    with subprocess.Popen(
        [BIN / tool, *args], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 65536):
                shown += piece
        except OSError:  # The terminal closes with the process.
            pass
    os.close(ours)
    return process.returncode, shown


def test_verdicts_agree_with_python_chess():
    games = random_games(1, 200, most_plies=250, annotated=True)
    records = verdicts(as_pgn(games))
    for game, record in zip(games, records, strict=True):
        assert record["valid"]
        assert record == {**record, **facts(game)}
    assert sum(record["threefold_ply"] is not None for record in records) > 10


def test_a_fault_reads_like_a_compilers():
    Path("club.pgn").write_text(
        '[Event "Open"]\n[White "Ana"]\n[Black "Ben"]\n\n1. d4 {é} d5 2. Nf3 Nf6 3. Nd2 e6 *\n'
    )
    assert run("pgn-check", "club.pgn", code=1).out == (
        "club.pgn:5:28: error[ambiguous-move]: the knight on b1 and the knight on f3 can both reach d2\n"
        "  game 1, Ana – Ben, Open, at 3. Nd2\n"
        "  5 | 1. d4 {é} d5 2. Nf3 Nf6 3. Nd2 e6 *\n"
        "    |                            ^^^ write Nbd2 or Nfd2\n\n"
        "1 game, 4 plies: 0 valid, 1 faulty, 0 not checked\n"
        "        1  error    ambiguous-move\n"
    )


def test_a_long_line_is_cut_to_a_window_around_the_caret():
    out = run("pgn-check", stdin="1. e4 {" + "ü " * 900 + "} Ke7 {" + "x" * 900 + "} *", code=1).out
    line, carets = out.splitlines()[2:4]
    assert len(line) < 110
    assert line.endswith("...")
    assert line[carets.index("^") :].startswith("Ke7")


def test_board_draws_the_position_before_the_fault():
    assert "    4  . . . . P . . .\n" in run("pgn-check", "--board", stdin="1. e4 Ke7 *", code=1).out


def test_draws_say_where_the_position_stood_before():
    out = run("pgn-check", "--draws", stdin="1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *", code=0).out
    assert (
        "-:1:41: draw[threefold]: the position after 4... Ng8 also stood at the start and after 2... Ng8"
        in out
    )
    assert "played on for 1 ply" in out


def test_the_summary_counts_games_findings_and_draws():
    summary = json.loads(run("pgn-check", "--summary", "json", CLASSICS, FAULTY, code=1).out)
    assert [summary[key] for key in ("games", "plies", "valid", "faulty", "not_checked")] == [
        14,
        637,
        9,
        5,
        0,
    ]
    assert {"severity": "error", "code": "illegal-move", "reason": "pinned", "count": 1} in summary[
        "findings"
    ]
    assert summary["draws"]["threefold"] == summary["draws"]["fifty"] == summary["draws"]["stalemate"] == 1


def test_like_warnings_fold_into_a_count_and_errors_do_not():
    pgn = "1. e4+ *\n" * 30_000 + "1. e5 *\n" * 20
    out = run("pgn-check", stdin=pgn, code=1).out
    assert (out.count("warning[wrong-mark"), out.count("error[illegal-move")) == (10, 20)
    assert "30,000  warning  wrong-mark/check (the first 10" in out
    assert run("pgn-check", "--all", stdin=pgn).out.count("warning[wrong-mark") == 30_000


def test_quiet_shows_errors_alone():
    assert run("pgn-check", "-q", stdin="1. e4+ *", code=0).out == ""
    assert run("pgn-check", "-q", stdin="1. e4+ e4 *", code=1).out.count("-:1:") == 1


@pytest.mark.parametrize(
    ("args", "code"),
    [
        ([], 1),
        (["--allow", "result-mismatch"], 0),
        (["--allow", "result-mismatch/stalemate"], 1),
        (["--allow", "result-mismatch/checkmate", "--deny", "wrong-mark"], 1),
        (["--allow", "result-mismatch,wrong-mark/check", "--deny", "warnings"], 0),
        (["--allow", "no-such-code"], 2),
        (["--deny", "syntax/no-such-reason"], 2),
    ],
)
def test_allow_and_deny_decide_the_exit_code(args, code):
    run("pgn-check", *args, stdin="1. f3+ e5 2. g4 Qh4# 1-0", code=code)


@pytest.mark.parametrize(
    ("pgn", "expected"),
    [
        ("1. e4 e5 2. Nxf3 *", ["wrong-mark/capture"]),
        ("1. e4 f5 2. Qh5# *", ["wrong-mark/mate"]),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 a6 5. Ba4 *", ["wrong-move-number"]),
        ("1. e4 (1. d4 d5 2. Nf3 Nf6 3. Nd2) e5 *", ["illegal-variation/ambiguous"]),
        (
            "1. e4 (1. d4 (1. Ke2 Ke7) d5) (1. c4 c4) e5 *",
            ["illegal-variation/own-piece-on-target", "illegal-variation/no-such-piece"],
        ),
        ("1. e4 (1. d4 d5 e5 *", ["syntax/unclosed-variation", "illegal-variation/no-such-piece"]),
        ("1. e4 e5) 2. Nf3 *", ["syntax/stray-parenthesis"]),
        ('[Event "x"]\n(1. d4) 1. e4 *', ["syntax/misplaced-variation"]),
        ("1. e4 e5 1-0 2. Nf3 Nc6", ["syntax/moves-after-result"]),
        ("1. e4 e5 2. Nf", ["syntax/cut-off-move"]),
        ('[Event "x"]\n[White "Cut o', ["syntax/cut-off-tag"]),
        ("1. e4 \0 e5 *", ["syntax/unknown-token"]),
        ("1.e4 e5; 2.Nf3 Nc6 1-0", ["stray-text"]),
        ("1. e4 *\n[\0E\0v\0", ["syntax/binary-data"]),
        ('[Result "0-1"]\n1. e4 (1-0)', ["result-mismatch/tag"]),
        ("1. e4 {a {b} e5 *", ["brace-in-comment"]),
        (
            '[WhiteElo "strong"]\n[PlyCount "2"]\n[SetUp "1"]\n1. e4 *',
            ["bad-tag/rating", "bad-tag/ply-count", "bad-tag/setup"],
        ),
        ('[Event "x"]\n[ECO "A00"]\n[ECO "B00"]\n1. e4 *', ["bad-tag/repeated"]),
        ('[FEN "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1"]\n1. Kxe2 Kd7 *', ["play-after-end/dead-position"]),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w - - 149 99"]\n99. Kd2 Kd7 *', ["play-after-end/seventyfive"]),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"]\n1. Kd2 0-1', ["unwinnable/material"]),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"]\n[Termination "Rules infraction"]\n1. Kd2 0-1', []),
    ],
)
def test_finding(pgn, expected):
    assert kinds(pgn) == expected


def test_audit_sees_through_locked_pawns():
    pgn = '[FEN "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1"]\n1. Kd2 1-0'
    assert kinds(pgn) == []
    assert kinds(pgn, "--audit") == ["dead-position", "unwinnable/position"]


def test_a_bad_move_in_a_variation_has_the_ply_that_it_would_have_in_the_game():
    (record,) = verdicts("1. e4 e5 2. Nf3 (2. d4 d5 (2... Ke6)) Nc6 *")
    assert (record["plies"], record["findings"][0]["ply"], record["findings"][0]["move"]) == (4, 4, "Ke6")


def test_offsets_and_lines_lead_to_each_game():
    pgn = ("A title\r\n\r\n" + as_pgn(random_games(2, 900, most_plies=60)).replace("\n", "\r\n")).encode()
    for index, record in enumerate(verdicts(pgn, "-j", "3"), 1):
        assert record["index"] == index
        assert pgn[record["offset"] :].startswith(b'[Event "')
        assert record["line"] == pgn.count(b"\n", 0, record["offset"]) + 1


def test_a_missing_file_is_named_and_the_others_are_read():
    done = run("pgn-check", "gone.pgn", CLASSICS, code=2)
    assert "gone.pgn: No such file or directory" in done.err
    assert "6 valid" in done.out


@pytest.mark.parametrize(
    "args", [["--drws"], ["-j", "-1"], ["-j", "0"], ["--format", "xml"], ["--encoding", "nope"]]
)
def test_a_usage_error_exits_with_2(args):
    done = run("pgn-check", *args, CLASSICS, code=2)
    assert done.out == ""
    assert done.err.startswith("pgn-check: ")


def test_output_format_follows_the_extension():
    run("pgn-check", FAULTY, "-o", "report.ndjson", code=1)
    assert [json.loads(line)["index"] for line in Path("report.ndjson").read_text().splitlines()] == [
        1,
        2,
        3,
        4,
        5,
        6,
        7,
    ]


def test_a_terminal_gets_colour_unless_no_color_is_set():
    assert b"\x1b[1;31merror" in on_terminal("pgn-check", FAULTY)[1]
    assert b"\x1b" not in on_terminal("pgn-check", FAULTY, NO_COLOR="1")[1]


def test_a_terminal_with_no_input_gets_the_usage():
    code, shown = on_terminal("pgn-check")
    assert code == 2
    assert b"Usage: pgn-check" in shown


@pytest.mark.parametrize(
    "command",
    [
        ["pgn-check"],
        ["pgn-check", "--format", "ndjson"],
        ["pgn-convert", "--to", "csv"],
        ["pgn-convert", "--to", "pgn"],
    ],
)
def test_control_characters_never_reach_a_terminal(command):
    nasty = "\x1b[2J\x07\x9b\x7f".encode()
    path = Path(os.fsdecode(b"a" + nasty + b".pgn"))
    path.write_bytes(b'[White "%s"]\n\n1. e4+ {%s} *\n\n[White "x"]\n1. e4 %s *' % (nasty, nasty, nasty))
    shown = on_terminal(*command, path, NO_COLOR="1")[1].decode()
    assert "2J" in shown
    assert not set(shown) & set("\x1b\x07\x9b\x7f")


CLEAN = (
    '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n[Result "*"]\n\n'
)
CLEAN += "1. e4 $1 d5 {sharp} 2. exd5 (2. e5 c5) 2... Qxd5 *\n\n"


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("[Event", "\ufeff[Event", "strict-encoding/byte-order-mark"),
        ("sharp", "scharf→", "strict-encoding/utf-8"),
        ("\n", "\r\n", "strict-line-end"),
        ("sharp", "sharp " * 20, "strict-line-length/long"),
        (" d5 ", "\nd5 ", "strict-line-length/short"),
        ("]\n\n", "]\n", "strict-spacing/blank-line"),
        ("*\n\n", "*\n", "strict-spacing/blank-line"),
        ("1. e4", "1.e4", "strict-spacing/space"),
        ('[Site "?"]', '[Site  "?"]', "strict-tag-format/layout"),
        ("[Site", "[site", "strict-tag-format/name"),
        ("????.??.??", "2024-01-01", "strict-tag-value/date"),
        ('[Round "?"]\n', "", "strict-missing-tag/roster"),
        ('[White "?"]\n[Black "?"]', '[Black "?"]\n[White "?"]', "strict-tag-order"),
        ("exd5", "ed5", "strict-san/spelling"),
        ("2... Qxd5", "Qxd5", "strict-move-number/missing"),
        ("2... Qxd5", "2.. Qxd5", "strict-move-number/spelling"),
        ("e5 c5", "e5 2... c5", "strict-move-number/needless"),
        (" $1", "!", "strict-annotation/sign"),
        (" *\n", "\n", "strict-result/missing"),
    ],
)
def test_strict_reports_each_departure_under_its_own_code(old, new, kind):
    assert kinds(CLEAN, "--strict") == kinds(CLEAN.replace(old, new)) == []
    assert kinds(CLEAN.replace(old, new), "--strict") == [kind]
