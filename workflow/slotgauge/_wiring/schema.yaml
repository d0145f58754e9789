$schema: https://json-schema.org/draft/2020-12/schema
description: A slotgauge configuration, after it is merged with defaults.yaml.
type: object
additionalProperties: false
required: [corpora]
properties:
  version: {const: 1, description: "1; a later version needs a later slotgauge"}
  corpora:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: [object, "null", boolean]
      additionalProperties: false
      dependentRequired: {train: [test], test: [train], dev: [train]}
      properties:
        train: {$ref: "#/$defs/text"}
        dev: {$ref: "#/$defs/text"}
        test: {$ref: "#/$defs/text"}
        path: {$ref: "#/$defs/text"}
        format: {$ref: "#/$defs/text"}
        encoding: {$ref: "#/$defs/text"}
        labels: {$ref: "#/$defs/text"}
        columns: {$ref: "#/$defs/columns"}
        prediction_columns: {$ref: "#/$defs/columns"}
        grammar: {type: boolean}
        coverage_topics: {type: array, uniqueItems: true, items: {$ref: "#/$defs/text"}}
        predictions:
          type: object
          propertyNames: {$ref: "#/$defs/name"}
          additionalProperties: {$ref: "#/$defs/text"}
  models: {type: array, uniqueItems: true, items: {type: string}}
  preset: {enum: [paper, fast]}
  settings:
    type: object
    additionalProperties:
      type: object
      properties:
        algorithm: {enum: [lbfgs, l2sgd, ap, pa]}
        batch: {$ref: "#/$defs/count"}
        c1: {type: number, minimum: 0}
        c2: {type: number, minimum: 0}
        dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
        embedding: {$ref: "#/$defs/count"}
        epochs: {$ref: "#/$defs/count"}
        form: {enum: [weighted, rules]}
        hidden: {$ref: "#/$defs/count"}
        hide_rare: {type: number, minimum: 0, maximum: 1}
        iterations: {$ref: "#/$defs/count"}
        layers: {$ref: "#/$defs/count"}
        lazy_adam: {type: boolean}
        learning_rate: {type: number, exclusiveMinimum: 0}
        min_count: {$ref: "#/$defs/count"}
        model: {$ref: "#/$defs/text"}
        patience: {type: integer, minimum: 0}
        rounds: {$ref: "#/$defs/count"}
        smoothing: {type: number, exclusiveMinimum: 0}
        spelling: {type: boolean}
        window:
          type: integer
          minimum: 1
          maximum: 101
          not: {multipleOf: 2}
          description: an odd number from 1 to 101
  seeds:
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: integer, minimum: 0, maximum: 2147483647}
  folds: {type: integer, minimum: 2, maximum: 100}
  classifier_rounds: {$ref: "#/$defs/count"}
  suspects: {enum: [test, all]}
  results: {type: string, pattern: "^(?!-)[^{}<>]+$", description: "a path without { } < or >"}
$defs:
  text: {type: string, minLength: 1}
  columns: {type: string, pattern: "^\\d+, ?\\d+$", description: "two numbers, as in '1,3'"}
  count: {type: integer, minimum: 1}
  name:
    type: string
    maxLength: 80
    pattern: "^[^\\x00-\\x1f]+\\Z"
    description: a name of 1 to 80 characters, on one line
