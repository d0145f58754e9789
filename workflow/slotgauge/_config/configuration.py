"""The configuration as typed objects. The JSON schema that checks a file is made from them."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator
from pydantic.json_schema import SkipJsonSchema

from slotgauge._io.config_entry import as_list
from slotgauge._io.fields.label_names import lists_names

T = TypeVar("T")


def _also(**keywords: Any) -> Any:
    """Add keywords to the schema. `expected` completes the message "... should be"."""
    return Field(json_schema_extra=keywords)


# A key that may be left out, but may not be given as null.
Omissible: TypeAlias = T | Annotated[None, SkipJsonSchema()]
Text = Annotated[str, Field(min_length=1)]
Paths = Annotated[
    Text | Annotated[list[Text], Field(min_length=1)], _also(expected="a path, or a list of them")
]
Count = Annotated[int, Field(ge=1)]
CountOrZero = Annotated[int, Field(ge=0)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
Columns = Annotated[str, _also(pattern=r"^\d+, ?\d+$", expected="two numbers, as in '1,3'")]
Window = Annotated[
    int,
    Field(ge=1, le=101),
    _also(**{"not": {"multipleOf": 2}}, expected="an odd number from 1 to 101"),
]
CLASS_NAME = r"^\w+(\.\w+)*:\w+\Z"
_BY_PLAIN_NAME = _also(
    propertyNames={
        "type": "string",
        "pattern": r"^\w[\w.:-]{0,120}\Z",
        "expected": "a name of letters, digits and . : - _",
    }
)
_UNIQUE = _also(uniqueItems=True)
_BY_NAME = _also(
    propertyNames={
        "type": "string",
        "maxLength": 80,
        "pattern": r"^[^\x00-\x1f]+\Z",
        "expected": "a name of 1 to 80 characters, on one line",
    }
)


class CorpusConfig(BaseModel):
    """One corpus. With neither `train` nor `path`, it is the catalog's corpus of that name."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        json_schema_extra={
            "type": ["object", "null", "boolean"],
            "dependentRequired": {"train": ["test"], "test": ["train"], "dev": ["train"]},
        },
    )

    train: Omissible[Paths] = None
    dev: Omissible[Paths] = None
    test: Omissible[Paths] = None
    path: Omissible[Paths] = None
    format: Omissible[Text] = None
    encoding: Omissible[Text] = None
    labels: Omissible[Text] = None
    columns: Omissible[Columns] = None
    keys: Omissible[Text] = None
    prediction_columns: Omissible[Columns] = None
    prediction_key: Omissible[Text] = None
    prediction_intent: Omissible[Text] = None
    grammar: Omissible[bool] = None
    coverage_topics: Omissible[Annotated[list[Text], _UNIQUE]] = None
    predictions: Omissible[Annotated[dict[str, Paths], _BY_NAME]] = None

    @property
    def is_from_catalog(self) -> bool:
        return self.train is None and self.path is None

    @property
    def paths(self) -> list[Path]:
        """The user's files and folders that it names."""
        labels = None if self.labels is None or lists_names(self.labels) else self.labels
        splits = (self.train, self.dev, self.test, self.path)
        own = [*(path for paths in splits for path in as_list(paths)), labels]
        outputs = [path for runs in (self.predictions or {}).values() for path in as_list(runs)]
        return [Path(path) for path in (*own, *outputs) if path]


class Settings(BaseModel):
    """Every setting that some member has. Each member's presets say which of them it takes."""

    model_config = ConfigDict(
        frozen=True, extra="allow", json_schema_extra={"propertyNames": {"type": "string"}}
    )

    algorithm: Omissible[Literal["lbfgs", "l2sgd", "ap", "pa"]] = None
    averaging: Omissible[Annotated[float, Field(ge=0, lt=1)]] = None
    batch: Omissible[Count] = None
    c1: Omissible[Annotated[float, Field(ge=0)]] = None
    c2: Omissible[Annotated[float, Field(ge=0)]] = None
    context: Omissible[CountOrZero] = None
    dropout: Omissible[Annotated[float, Field(ge=0, lt=1)]] = None
    embedding: Omissible[Count] = None
    epochs: Omissible[Count] = None
    form: Omissible[Literal["weighted", "rules"]] = None
    gpus: Omissible[CountOrZero] = None
    hidden: Omissible[Count] = None
    hide_any: Omissible[Annotated[float, Field(ge=0, lt=1)]] = None
    hide_rare: Omissible[Annotated[float, Field(ge=0, le=1)]] = None
    iterations: Omissible[Count] = None
    layers: Omissible[
        Annotated[Count | Literal["auto"], _also(expected="a number from 1, or auto")]
    ] = None
    lazy_adam: Omissible[bool] = None
    learning_rate: Omissible[Annotated[float, Field(gt=0)]] = None
    least_steps: Omissible[Count] = None
    min_count: Omissible[Count] = None
    model: Omissible[Text] = None
    optional: Omissible[bool] = None
    patience: Omissible[CountOrZero] = None
    rounds: Omissible[Count] = None
    smoothing: Omissible[Annotated[float, Field(gt=0)]] = None
    spelling: Omissible[bool] = None
    threads: Omissible[Count] = None
    window: Omissible[Window] = None


class OwnTagger(BaseModel):
    """A user's class. Its module is in `folder`, or is installed."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)

    tagger: Annotated[str, Field(alias="class"), _also(pattern=CLASS_NAME, expected="module:Class")]
    folder: Text = "."
    files: list[Text] = []
    settings: dict[str, JsonValue] = {}
    threads: Count = 1
    gpus: CountOrZero = 0
    memory_mb: Count = 4000


class Config(BaseModel):
    """A slotgauge configuration. docs/configuration.md explains the keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Annotated[Literal[1], _also(expected="1; a later version needs a later slotgauge")] = 1
    corpora: Annotated[dict[str, CorpusConfig], _BY_NAME]
    models: Omissible[Annotated[list[str], _UNIQUE]] = None  # the preset's
    intents: Omissible[bool] = None  # unless the preset is `paper`
    intent_models: Omissible[Annotated[list[str], _UNIQUE]] = None
    learning_curve: Omissible[bool] = None
    taggers: Annotated[dict[str, OwnTagger], _BY_PLAIN_NAME] = {}
    preset: Literal["paper", "fast", "standard"] = "paper"
    settings: Annotated[dict[str, Settings], _BY_NAME] = {}
    seeds: Annotated[list[Seed], Field(min_length=1), _UNIQUE] = [1]
    folds: Annotated[int, Field(ge=2, le=100)] = 10
    classifier_rounds: Count = 300
    suspects: Literal["test", "all"] = "test"
    results: Annotated[
        str, _also(pattern="^(?!-)[^{}<>]+$", expected="a path without { } < or >")
    ] = "results"

    @field_validator("corpora", mode="before")
    @classmethod
    def _without_those_left_out(cls, corpora: dict[str, Any]) -> dict[str, Any]:
        """`false` leaves a corpus out. `true` and nothing at all stand for `{}`."""
        kept = {name: keys for name, keys in corpora.items() if keys is not False}
        return {name: {} if keys in (None, True) else keys for name, keys in kept.items()}


def plain(keys: BaseModel) -> dict[str, Any]:
    """Return the keys as they would be written in a file."""
    return keys.model_dump(exclude_none=True)
