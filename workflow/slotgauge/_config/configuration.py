"""The configuration's keys and their types. `validation.py` checks what they name."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    WrapValidator,
    field_validator,
    model_validator,
)

from slotgauge._errors import suggest
from slotgauge._io.decoding.label_names import lists_names
from slotgauge._io.options import as_list

CLASS_NAME = r"\w+(\.\w+)*:\w+"
# A built-in member takes these settings beside those of its presets. They change no result.
RESOURCE_SETTINGS = ("threads", "gpus")
_HIGHEST_PORT = 65_535


def _should_be(expected: str, test: Callable[[Any], object] = lambda value: True) -> WrapValidator:
    """Give one message, whether a value has the wrong type or fails the test."""

    def check(value: Any, as_its_type: Callable[[Any], Any]) -> Any:
        try:
            if test(typed := as_its_type(value)):
                return typed
        except ValidationError:
            pass
        raise ValueError(f"{value!r} should be {expected}")

    return WrapValidator(check)


def _matching(pattern: str, expected: str) -> WrapValidator:
    return _should_be(expected, re.compile(pattern).fullmatch)


def _without_repeats(items: list[Any]) -> list[Any]:
    if len(set(items)) < len(items):
        raise ValueError(f"{items!r} should list each item once")
    return items


def _plain_address(address: str) -> str:
    """The results record it, so it may hold no secret. Nor may the message repeat one."""
    if re.search("[@?#]", address):
        raise ValueError("an address may have no @, ? or #. Put a key in SLOTGAUGE_JUDGE_KEY")
    parts = re.fullmatch(
        r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::(\d+))?(/[\w./%~:+-]*)?", address
    )
    if not parts or int(parts[1] or 0) > _HIGHEST_PORT:
        raise ValueError("it should be a server's address, such as http://localhost:8080/v1")
    return address.rstrip("/").removesuffix("/chat/completions")


def _whole_as_int(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


_UNIQUE, _WHOLE = AfterValidator(_without_repeats), BeforeValidator(_whole_as_int)
_NO_AS_TEXT = BeforeValidator(lambda value: "no" if value is False else value)  # YAML's `no`
_ONE_AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], _UNIQUE]
Name = Annotated[str, _matching(r"[^\x00-\x1f]{1,80}", "a name of 1 to 80 characters, on one line")]
PlainName = Annotated[str, _matching(r"\w[\w.:-]{0,120}", "a name of letters, digits and . : - _")]
Paths = Annotated[Text | list[Text], _should_be("a path, or a list of them", bool)]
ColumnNumbers = Annotated[
    str, _matching(r"\d+, ?\d+(\+\d+)*\+?", "two numbers, as in '1,3', or '1,2+3' for layers")
]
Count = Annotated[int, Field(ge=1), _WHOLE]
CountOrZero = Annotated[int, Field(ge=0), _WHOLE]
Seed = Annotated[int, Field(ge=0, lt=2**31), _WHOLE]
WindowSize = Annotated[
    Count, _should_be("an odd number from 1 to 101", lambda n: n % 2 and n <= 101)
]
Rate = Annotated[float, Field(ge=0, lt=1)]


class _Keys(BaseModel):
    """A mapping in the file. A key that is None was left out: it may not be given as null."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(given, dict):
            raise ValueError(f"{given!r} should hold keys such as `{known[0]}:`")
        for key in given:
            if key not in known and cls.model_config["extra"] == "forbid":
                raise ValueError(f"the key {key!r} is unknown. {suggest(str(key), known)}")
        return given

    @field_validator("*", mode="before")
    @classmethod
    def _has_a_value(cls, value: Any) -> Any:
        if value is None:
            raise ValueError("it has no value. Give one, or remove the key")
        return value


class CorpusConfig(_Keys):
    """One corpus. With neither `train` nor `path`, it is the catalog's corpus of that name."""

    train: Paths | None = None
    dev: Paths | None = None
    test: Paths | None = None
    path: Paths | None = None
    format: Text | None = None
    encoding: Text | None = None
    labels: Text | None = None
    columns: ColumnNumbers | None = None
    keys: Text | None = None
    prediction_columns: ColumnNumbers | None = None
    prediction_key: Text | None = None
    prediction_intent: Text | None = None
    by: Literal["spans", "values"] | None = None
    distinct: Annotated[Literal["utterance", "document", "no"], _NO_AS_TEXT] | None = None
    map: dict[Text, Text] | None = None
    ignore: Annotated[Texts, _ONE_AS_LIST] | None = None
    out_of_scope: Annotated[Texts, _ONE_AS_LIST, _NO_AS_TEXT] | None = None
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    synonyms: dict[Text, list[Text]] | None = None
    fold_file: Text | None = None
    grammar: bool | None = None
    coverage_topics: Texts | None = None
    predictions: dict[Name, Paths] | None = None
    traffic: Text | None = None
    traffic_keys: Text | None = None
    traffic_encoding: Text | None = None
    guidelines: Text | None = None

    @model_validator(mode="after")
    def _has_one_set_of_files(self) -> Self:
        for key, needed in (("train", "test"), ("test", "train"), ("dev", "train")):
            if getattr(self, key) and not getattr(self, needed):
                raise ValueError(f"`{key}` needs `{needed}` beside it. For one file, use `path`")
        if (self.traffic_keys or self.traffic_encoding) and not self.traffic:
            raise ValueError("`traffic_keys` and `traffic_encoding` need `traffic` beside them")
        if self.train and self.path:
            raise ValueError("give either `path`, or `train` and `test`")
        return self

    @property
    def is_from_catalog(self) -> bool:
        return self.train is None and self.path is None

    @property
    def paths(self) -> list[Path]:
        """The user's files and folders that it names."""
        labels = None if self.labels is None or lists_names(self.labels) else self.labels
        splits = (self.train, self.dev, self.test, self.path)
        own = [*(path for paths in splits for path in as_list(paths)), labels, self.fold_file]
        outputs = [path for runs in (self.predictions or {}).values() for path in as_list(runs)]
        return [Path(path) for path in (*own, *outputs) if path]


class Settings(_Keys):
    """Every setting that some member has. Each member's presets say which of them it takes."""

    model_config = ConfigDict(extra="allow")

    algorithm: Literal["lbfgs", "l2sgd", "ap", "pa"] | None = None
    averaging: Rate | None = None
    batch: Count | None = None
    c1: Annotated[float, Field(ge=0)] | None = None
    c2: Annotated[float, Field(ge=0)] | None = None
    context: CountOrZero | None = None
    decay: bool | None = None
    dropout: Rate | None = None
    embedding: Count | None = None
    epochs: Count | None = None
    form: Literal["weighted", "rules"] | None = None
    gpus: CountOrZero | None = None
    hidden: Count | None = None
    hide_any: Rate | None = None
    hide_rare: Annotated[float, Field(ge=0, le=1)] | None = None
    iterations: Count | None = None
    layers: Annotated[Count | Literal["auto"], _should_be("a number from 1, or auto")] | None = None
    lazy_adam: bool | None = None
    learning_rate: Annotated[float, Field(gt=0)] | None = None
    least_steps: Count | None = None
    min_count: Count | None = None
    model: Text | None = None
    optional: bool | None = None
    patience: CountOrZero | None = None
    reach: Count | None = None
    rounds: Count | None = None
    smoothing: Annotated[float, Field(gt=0)] | None = None
    spelling: bool | None = None
    threads: Count | None = None
    window: WindowSize | None = None


class OwnTagger(_Keys):
    """A user's class. Its module is in `folder`, or is installed."""

    tagger: Annotated[str, Field(alias="class"), _matching(CLASS_NAME, "module:Class")]
    folder: Text = "."
    files: list[Text] = []
    settings: dict[str, JsonValue] = {}
    threads: Count = 1
    gpus: CountOrZero = 0
    memory_mb: Count = 4000


class Config(_Keys):
    """A slotgauge configuration. docs/configuration.md explains the keys."""

    version: Annotated[Literal[1], _should_be("1; a later version needs a later slotgauge")] = 1
    corpora: dict[Name, CorpusConfig]
    models: Texts | None = None  # by default, the preset's
    intents: bool | None = None  # by default, true unless the preset is `paper`
    intent_models: Texts | None = None
    learning_curve: bool | None = None
    taggers: dict[PlainName, OwnTagger] = {}
    preset: Literal["paper", "fast", "standard"] = "paper"
    settings: dict[Name, Settings] = {}
    seeds: Annotated[list[Seed], Field(min_length=1), _UNIQUE] = [1]
    folds: Annotated[int, Field(ge=2, le=100), _WHOLE] = 10
    classifier_rounds: Count = 300
    suspects: Literal["test", "all"] = "test"
    unit: Literal["group", "utterance"] | None = None  # by default, groups if there are any
    judge: Annotated[str, AfterValidator(_plain_address)] | None = None
    judge_model: Annotated[str, _matching(r"[^\x00-\x1f]{1,300}", "a model's name")] | None = None
    judge_questions: Count | None = None  # for each corpus
    judge_timeout: Count | None = None  # in seconds
    results: Annotated[str, _matching("(?!-)[^{}<>]+", "a path without { } < or >")] = "results"

    @field_validator("corpora", mode="before")
    @classmethod
    def _without_those_left_out(cls, corpora: Any) -> Any:
        """`false` leaves a corpus out. `true` and nothing at all stand for `{}`."""
        if not isinstance(corpora, dict):
            return corpora
        kept = {name: keys for name, keys in corpora.items() if keys is not False}
        return {name: {} if keys is None or keys is True else keys for name, keys in kept.items()}


def plain(keys: BaseModel) -> dict[str, Any]:
    """Return the keys as they would be written in a file."""
    return keys.model_dump(exclude_none=True)
