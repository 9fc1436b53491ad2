import json

import pgnkit
import pytest
from conftest import CLASSICS, FAULTY, run


def pgn_stats(*arguments):
    return json.loads(run("pgn-stats", "--format", "json", *arguments, code=0).out)


def test_check_counts_what_pgn_check_does():
    told = json.loads(run("pgn-check", "--summary", "json", FAULTY).out)
    summary = pgnkit.check(FAULTY)
    assert (summary.games, summary.plies, summary.faulty) == (told["games"], told["plies"], told["faulty"])
    assert summary.draws == told["draws"]
    assert sum([*summary.errors.values(), *summary.warnings.values()]) == sum(
        kind["count"] for kind in told["findings"]
    )
    assert not summary
    assert pgnkit.check(CLASSICS).ok


def test_the_kinds_of_a_summary_can_be_allowed():
    assert pgnkit.check(FAULTY, allow=pgnkit.check(FAULTY).errors).ok


def test_summaries_add_up():
    assert pgnkit.check(CLASSICS) + pgnkit.check(FAULTY) + pgnkit.check(FAULTY) == pgnkit.check(
        [CLASSICS, FAULTY, FAULTY]
    )


def test_stats_are_those_of_pgn_stats(tmp_path):
    aliases, openings = tmp_path / "aliases.txt", tmp_path / "openings.tsv"
    aliases.write_text(f"Someone = {pgnkit.read_table(CLASSICS)['white'][0]}\n")
    openings.write_text("eco\tname\tpgn\nC20\tOpen game\t1. e4 e5\n")
    assert pgnkit.stats(CLASSICS) == pgn_stats(CLASSICS)
    assert pgnkit.stats(CLASSICS, explore="1. e4", top=1) == pgn_stats(CLASSICS, "--explore=1. e4", "--top=1")
    assert pgnkit.stats(
        CLASSICS, show="openings", by="player", aliases=aliases, openings=openings
    ) == pgn_stats(CLASSICS, "--show=openings", "--by=player", "--aliases", aliases, "--openings", openings)


def test_stats_merge_if_they_answer_the_same_question():
    assert pgnkit.merge_stats(map(pgnkit.stats, [CLASSICS, FAULTY])) == pgnkit.stats([CLASSICS, FAULTY])
    with pytest.raises(ValueError, match="by"):
        pgnkit.merge_stats([pgnkit.stats(CLASSICS, by="year"), pgnkit.stats(CLASSICS, by="eco")])
