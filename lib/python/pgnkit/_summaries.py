"""The jobs that add games up: pgn-check's summary and pgn-stats's counts."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Unpack

from . import _core
from ._reading import LocalOptions, Names, Reading, as_list
from ._sources import Paths, as_strings


@dataclass(frozen=True)
class Summary:
    """What a check found. Summaries add up with `+`.

    `errors` and `warnings` count findings by "code" or "code/reason", and `draws` counts games by rule.
    """

    games: int
    plies: int
    valid: int
    faulty: int
    not_checked: int
    failed_inputs: int
    errors: dict[str, int]
    warnings: dict[str, int]
    draws: dict[str, int]

    @property
    def ok(self) -> bool:
        """Whether every input was read and no game has an error."""
        return self.faulty == 0 and self.failed_inputs == 0

    def __bool__(self) -> bool:
        return self.ok

    def __add__(self, other: "Summary") -> "Summary":
        def add(ours: Any, theirs: Any) -> Any:
            if isinstance(ours, int):
                return ours + theirs
            total = Counter(ours)
            total.update(theirs)
            return dict(total)

        return Summary(*(add(getattr(self, each.name), getattr(other, each.name)) for each in fields(self)))


def summary_of(reading: Reading) -> Summary:
    counts = json.loads(reading.result_of(_core.check_job()))
    findings: dict[str, dict[str, int]] = {"error": {}, "warning": {}}
    for kind in counts.pop("findings"):
        findings[kind["severity"]]["/".join(filter(None, [kind["code"], kind["reason"]]))] = kind["count"]
    return Summary(**counts, errors=findings["error"], warnings=findings["warning"])


def check(paths: Paths, **options: Unpack[LocalOptions]) -> Summary:
    """Replays every game. `read_table(paths, rows="findings")` gives the findings one by one."""
    return summary_of(Reading.of(paths, options))


@dataclass(frozen=True)
class Question:
    """What to count. It holds the texts of the files that it was given, so that it can travel."""

    show: list[str]
    by: str
    explore: str
    openings: list[str]
    aliases: list[str]

    @classmethod
    def of(
        cls, show: Names | None, by: Names | None, explore: str | None, openings: Paths, aliases: Paths
    ) -> "Question":
        def texts(paths: Paths, extension: str) -> list[str]:
            return _core.read_texts([os.fsencode(path) for path in as_strings(paths)], extension)

        grouping = ",".join(as_list(by))
        return cls(as_list(show), grouping, explore or "", texts(openings, ".tsv"), texts(aliases, ".txt"))

    def job(self) -> _core.Job:
        return _core.stats_job(self.show, self.by, self.explore, self.openings, self.aliases)

    def answer(self, reading: Reading) -> str:
        return reading.result_of(self.job())


def parse_stats(result: str, top: int | None, min_games: int) -> dict[str, Any]:
    if top is not None or min_games:
        result = _core.merge_stats([result], top, min_games)
    parsed: dict[str, Any] = json.loads(result)
    return parsed


def stats(
    paths: Paths,
    *,
    show: Names | None = None,
    by: Names | None = None,
    explore: str | None = None,
    openings: Paths = (),
    aliases: Paths = (),
    top: int | None = None,
    min_games: int = 0,
    **options: Unpack[LocalOptions],
) -> dict[str, Any]:
    """What `pgn-stats --format json` gives for the options of the same names."""
    question = Question.of(show, by, explore, openings, aliases)
    return parse_stats(question.answer(Reading.of(paths, options)), top, min_games)


def merge_stats(
    parts: Iterable[Mapping[str, Any]], *, top: int | None = None, min_games: int = 0
) -> dict[str, Any]:
    """Adds up results of `stats` that answer the same question, and from which no group was left out."""
    merged: dict[str, Any] = json.loads(
        _core.merge_stats([json.dumps(part) for part in parts], top, min_games)
    )
    return merged
