version: "3.1"
nlu:
- intent: balance
  examples: |
    - what is on my [credit card]{"entity": "account", "value": "credit"}
    - what is on my [savings](account)
    - what is on my [current account]{"entity": "account", "value": "checking"}
    - show the balance of my [credit card]{"entity": "account", "value": "credit"}
    - show the balance of my [savings](account)
    - show the balance of my [current account]{"entity": "account", "value": "checking"}
    - how much is in my [credit card]{"entity": "account", "value": "credit"}
    - how much is in my [savings](account)
    - how much is in my [current account]{"entity": "account", "value": "checking"}
    - balance of [credit card]{"entity": "account", "value": "credit"} please
    - balance of [savings](account) please
    - balance of [current account]{"entity": "account", "value": "checking"} please
- intent: branch
  examples: |
    - find a branch in [NYC]{"entity": "city", "value": "New York"}
    - find a branch in [Oslo](city)
    - find a branch in [Perth](city)
    - where is your office in [NYC]{"entity": "city", "value": "New York"}
    - where is your office in [Oslo](city)
    - where is your office in [Perth](city)
    - is there a branch near [NYC]{"entity": "city", "value": "New York"}
    - is there a branch near [Oslo](city)
    - is there a branch near [Perth](city)
    - branch in [NYC]{"entity": "city", "value": "New York"} please
    - branch in [Oslo](city) please
    - branch in [Perth](city) please
