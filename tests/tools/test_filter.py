"""pgn-filter: exact copies, samples and splits."""

import gzip
import random
import re
import resource
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from conftest import BIN, CLASSICS, FAULTY, run, verdicts


def game(number, white="A", black="B", padding=0):
    tags = f'[Event "{number}"]\n[White "{white}"]\n[Black "{black}"]\n'
    return f"{tags}\n1. e4 {{{'x' * padding}}} e5 *\n\n".encode()


def numbers(pgn):
    return [int(number) for number in re.findall(rb'\[Event "(\d+)"\]', pgn)]


def write(name, content):
    Path(name).write_bytes(content)
    return name


def kept(*args, **options):
    return run("pgn-filter", *args, code=0, **options).raw


def files_in(directory):
    return {str(p.relative_to(directory)): p.read_bytes() for p in Path(directory).rglob("*") if p.is_file()}


@pytest.fixture
def many():
    """Several chunks' worth."""
    return write("many.pgn", b"".join(game(n, f"P{n % 7}", padding=300) for n in range(4000)))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\n\n; no game\n",
        b'\xef\xbb\xbfA title\r\n\r\n[White "M\xfcller"]\r\n\r\n1.e4 e5 1-0\r\nprose\r\n'
        b'[Event "x"]\r\n1. d4 {open',
        FAULTY.read_bytes(),
    ],
)
def test_with_no_test_the_copy_is_exact(content):
    assert kept(stdin=content) == content


def test_rejects_quarantine_the_faulty_games():
    texts = re.split(rb"(?=\[Event )", FAULTY.read_bytes())[1:]
    done = run("pgn-filter", "--where", "valid", FAULTY, "-o", "good.pgn", "--rejects", "bad.pgn.gz", code=0)
    assert Path("good.pgn").read_bytes() == b"".join(texts[5:])
    assert gzip.decompress(Path("bad.pgn.gz").read_bytes()) == b"".join(texts[:5])
    assert done.err == "kept 3 of 8 games\n"


def test_count(many):
    assert kept("--count", many) == b"4000\n"
    assert kept("--count", "--where", "false", many) == b"0\n"
    assert kept("--count", "--where", 'white == "P6"', "--rejects", "rest.pgn", many) == b"571\n"
    assert len(numbers(Path("rest.pgn").read_bytes())) == 4000 - 571


def test_limit_counts_chosen_games(many):
    assert numbers(kept("--limit", 3, "--where", 'white == "P1"', many)) == [1, 8, 15]
    assert kept("--limit", 0, many) == b""


def test_limit_stops_reading():
    with subprocess.Popen(["yes", "1. e4 e5 *\n"], stdout=subprocess.PIPE) as endless:
        done = subprocess.run(
            [BIN / "pgn-filter", "-n", "2"], stdin=endless.stdout, capture_output=True, timeout=60
        )
    assert (done.returncode, done.stdout) == (0, b"1. e4 e5 *\n\n" * 2)


def test_games_past_the_limit_are_rejects(many):
    assert (
        kept("--limit", 10, "--rejects", "rest.pgn", many) + Path("rest.pgn").read_bytes()
        == Path(many).read_bytes()
    )


def test_an_oversized_game_stays_whole():
    huge = b'[Event "1"]\n\n' + b"Nf3 Nf6 Ng1 Ng8\n" * 1_200_000 + b"*\n\n"
    texts = [game(0), huge, game(2)]
    write("in.pgn", b"".join(texts))
    assert kept("--where", "valid", "--rejects", "rest.pgn", "in.pgn") == texts[0] + texts[2]
    assert Path("rest.pgn").read_bytes() == huge
    assert kept("--where", 'event != "1"', "in.pgn") == texts[0] + texts[2]
    assert kept("--limit", 2, "in.pgn") == texts[0] + huge
    assert kept("--sample", 3, "in.pgn") == b"".join(texts)
    for how in [("--split", 1), ("--split-by", "event")]:
        kept(*how, "--into", how[0][2:], "in.pgn")
        assert [text for _, text in sorted(files_in(how[0][2:]).items())] == texts


def test_what_is_in_no_game_is_rejected():
    write("notes.pgn", b"; nothing yet\n\n")
    assert kept("--where", "true", "--rejects", "rest.pgn", "notes.pgn", CLASSICS) == CLASSICS.read_bytes()
    assert Path("rest.pgn").read_bytes() == b"; nothing yet\n\n"


def test_a_truncated_input_gives_partial_files(many):
    whole = Path(many).read_bytes()
    write("cut.pgn.gz", gzip.compress(whole, 0)[:700_000])
    run("pgn-filter", "cut.pgn.gz", "-o", "out.pgn", "--rejects", "rest.pgn", code=2)
    games, stump = Path("out.pgn.partial").read_bytes(), Path("rest.pgn.partial").read_bytes()
    assert whole.startswith(games + stump)
    assert (games.endswith(b"*\n\n"), len(games) > 600_000, 0 < len(stump) < 400) == (True, True, True)
    run("pgn-filter", "cut.pgn.gz", "--split-by", "black", "--into", "out", code=2)
    assert files_in("out") == {"B.pgn.partial": games}


ODD_GAMES = [
    '[Event "a"]\n\n1. e4 e5 1-0',
    '[Event "a"] 1. e4 e5 1-0 ; a note',
    '[Event "a"]\n\n1. e4 e5 1-0\n\nSome prose',
    '[Event "a"]\n\n1. e4 {a comment} e5',
    '[Event "a"]\n\n1. e4 (1. d4',
    '[Event "a"]\n\n1. e4 {never closed',
    '[Event "a"]\n\n1. e4 {never closed\n[White "quoted"]',
    '[Event "unsure"]\n\n1. e4 * {never closed',
    '[Event "a"]\n\n1. e4 } e5 *',
    '[Event "a"]\n[Result "0-0"]\n\n1. e4 e5 0-0',
    '[Event "tags only"]',
    '[Event "tags only"]\n\n[Round "1"]',
    '[Annotator "tags only"]',
    '[White "no event"]\n[Event "late"]\n\n1. d4 *',
    '[Black "no event"]\n\n1. d4 d5 2. c4 *',
    '[Event "cut"]\n[White "Carl',
    '\ufeff[Event "a"]\r\n\r\n1. c4 *',
    'A title\n\n[Event "a"]\n\n1. c4 *',
    "1. Nf3 Nf6 2. g3 1/2-1/2",
    "1. b3 e5 2. Bb2 Nc6",
    "1. b3",
    "{An introduction}\n1. g3 *",
    "e4 e5 Nf3 *",
    "12. e4 e5 *",
]


def essence(records):
    """Whether text after a result, or after tags alone, is a fault depends on what follows it."""
    games = [(r["plies"], r["valid"], {k: v for k, v in r["tags"].items() if v != "?"}) for r in records]
    return [(plies, valid or plies == 0 or "unsure" in tags.values(), tags) for plies, valid, tags in games]


def records_of(*paths):
    return run("pgn-check", "--format", "ndjson", "--all", *paths).records


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_games_from_different_files_never_fuse(ending):
    names = [write(f"{n}.pgn", (text + ending).encode()) for n, text in enumerate(ODD_GAMES)]
    pairs = [name for first in names for second in names for name in (first, second)]
    assert essence(verdicts(kept(*pairs))) == essence(records_of(*pairs))


def test_games_that_become_neighbours_never_fuse():
    rng = random.Random(1)
    for _ in range(60):
        text = "".join(rng.choice(ODD_GAMES) + rng.choice(["\n", "\n\n", "\n\n"]) for _ in range(40))
        records = verdicts(text)
        wanted = {0} | {record["index"] for record in records if rng.random() < 0.5}
        output = kept(
            "--where", f"index in ({', '.join(map(str, wanted))})", "--rejects", "rest.pgn", stdin=text
        )
        assert essence(verdicts(output)) == essence(r for r in records if r["index"] in wanted), text
        assert essence(records_of("rest.pgn")) == essence(r for r in records if r["index"] not in wanted), (
            text
        )


def test_a_distant_stray_brace_does_not_close_an_open_comment():
    texts = [
        b'[Event "0"]\n\n1. e4 {open\n\n',
        b'[Event "1"]\n\n*\n\n',
        game(2),
        b'[Event "3"]\n\n1. e4 } *\n\n',
    ]
    output = kept("--where", "index != 3", stdin=b"".join(texts))
    assert [record["tags"]["Event"] for record in verdicts(output)] == ["0", "1", "3"]


@pytest.mark.parametrize(
    "text", ['[Event "{}"]\n\n', '[Event "{}"] 1. e4 * ', '[Event "{}"]\n1. e4 {{open\n', "1. e4 e5 ; {}\n\n"]
)
def test_games_that_stay_apart_anyway_get_no_extra_byte(text):
    texts = [text.format(n).encode() for n in range(5)]
    assert kept("--where", "index % 2 == 1", stdin=b"".join(texts)) == b"".join(texts[::2])


def test_files_are_joined_by_a_blank_line_in_their_own_style():
    assert kept(write("a.pgn", b"1. e4\r\n*"), write("b.pgn", b"1. d4 *")) == b"1. e4\r\n*\r\n\r\n1. d4 *"


@pytest.mark.parametrize("size", ["500", "12.5%"])
def test_a_sample_depends_on_the_seed_alone(many, size):
    sample = kept("--sample", size, "--seed", 7, "-j1", many)
    assert sample == kept(
        "--sample", size, "--seed", 7, "-j5", "--rejects", "rest.pgn", stdin=Path(many).read_bytes()
    )
    assert sample != kept("--sample", size, "--seed", 8, many)
    chosen = numbers(sample)
    assert chosen == sorted(set(chosen))
    assert abs(len(chosen) - 500) <= (80 if "%" in size else 0)
    assert all(85 < count < 165 for count in Counter(n // 1000 for n in chosen).values())
    assert numbers(Path("rest.pgn").read_bytes()) == sorted(set(range(4000)) - set(chosen))


def test_a_sample_is_of_the_chosen_games(many):
    assert [n % 7 for n in numbers(kept("--sample", 20, "--where", 'white == "P3"', many))] == [3] * 20
    assert kept("--sample", 10**12, many) == kept("--sample", "100%", many) == Path(many).read_bytes()
    assert kept("--sample", 0, "--rejects", "rest.pgn", many) == kept("--sample", "0%", many) == b""
    assert numbers(kept("--sample", 20, "--limit", 5, many)) == numbers(kept("--sample", 20, many))[:5]


def test_split_by_count(many):
    kept("--split", 1500, "--into", "out/part-{}.pgn.gz", many)
    parts = {name: gzip.decompress(content) for name, content in sorted(files_in("out").items())}
    assert list(parts) == ["part-000001.pgn.gz", "part-000002.pgn.gz", "part-000003.pgn.gz"]
    assert [len(numbers(part)) for part in parts.values()] == [1500, 1500, 1000]
    assert b"".join(parts.values()) == Path(many).read_bytes()


def test_split_by_fields_and_expressions():
    kept(
        "--split-by",
        "floor(year / 100) * 100, result",
        "--split-by",
        'tag("None")',
        "--into",
        "out/{}/a.pgn",
        CLASSICS,
    )
    counts = {name: content.count(b"[Event ") for name, content in files_in("out").items()}
    assert counts == {
        "1800_1-0_unknown/a.pgn": 2,
        "1900_0-1_unknown/a.pgn": 1,
        "1900_1_2-1_2_unknown/a.pgn": 2,
        "2000_1_2-1_2_unknown/a.pgn": 1,
    }


def test_split_by_player_gives_a_game_to_both():
    kept(
        "--split-by",
        "player",
        "--into",
        "out",
        stdin=game(0, "A", "B") + game(1, "B", "C") + game(2, "C", "C"),
    )
    games = {name: numbers(content) for name, content in files_in("out").items()}
    assert games == {"A.pgn": [0], "B.pgn": [0, 1], "C.pgn": [1, 2]}


def test_file_names_are_safe_and_distinct_on_any_disk():
    names = [
        "..",
        ".",
        "../up",
        "a/b",
        "a_b",
        "a b",
        "A_B",
        "a_b~2",
        "-rf",
        "CON",
        "nul.x",
        "?",
        "unknown",
        "a:b|*",
    ]
    names += [
        "x" * 400,
        "x" * 401,
        "é" * 400,
        "\u00e9",
        "e\u0301",
        "\u00c9",
        "Карпов",
        "карпов",
        "\x1b[2J",
        "a\u202eb",
    ]
    kept(
        "--split-by",
        "white",
        "--into",
        "deep/out/{}",
        stdin=b"".join(game(n, name) for n, name in enumerate(names)),
    )
    files = files_in("deep/out")
    assert sorted(map(numbers, files.values())) == [[n] for n in range(len(names))]
    assert len({unicodedata.normalize("NFD", name.casefold()) for name in files}) == len(names)
    for name in files:
        assert re.fullmatch(r"\w[\w\u0301.+@~-]*(?<!\.)", name)
        assert len(name.encode()) < 220
        assert name.split(".")[0].lower() not in {"con", "nul"}


def test_many_large_outputs_need_few_descriptors():
    texts = [game(n, f"P{n % 500}", padding=4000) for n in range(10_000)]
    write("in.pgn", b"".join(texts))
    few = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))}
    kept("--split-by", "white", "--into", "out", "in.pgn", **few)
    assert files_in("out") == {f"P{n}.pgn": b"".join(texts[n::500]) for n in range(500)}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--split-by white --into .", "also an input"),
        ("--split-by white --into here/{}.pgn", "also an input"),
        ("--split-by black --into . --rejects B.pgn", "two outputs"),
        ("--rejects A.pgn", "also an input"),
        ("-o out.pgn --rejects here/out.pgn", "a file of its own"),
        ("--rejects -", "a file of its own"),
        ("--split 1", "--into"),
        ("--split 1 -o out", "--into"),
        ("--split 0 --into out", "from 1"),
        ("--split 1 --split-by eco --into out", "not both"),
        ("--split 1 --into {}{}", "only once"),
        ("--split 1 --into A.pgn", "cannot create the directory"),
        ("--split-by ecco --into out", "did you mean 'eco'?"),
        ("--into out", "needs --split"),
        ("--seed 1", "needs --sample"),
        ("--sample 0.5", "such as 2.5%"),
        ("--sample 101%", "such as 2.5%"),
    ],
)
def test_refusals_leave_everything_as_it_was(args, message):
    write("A.pgn", game(0))
    Path("here").symlink_to(".")
    assert message in run("pgn-filter", *args.split(), "A.pgn", code=2).err
    assert sorted(path.name for path in Path().iterdir()) == ["A.pgn", "here"]
    assert Path("A.pgn").read_bytes() == game(0)
