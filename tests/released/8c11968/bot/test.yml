version: "3.1"
nlu:
- intent: balance
  examples: |
    - tell me what is on my [credit card]{"entity": "account", "value": "credit"}
    - tell me what is on my [savings](account)
    - tell me what is on my [current account]{"entity": "account", "value": "checking"}
    - show my [credit card]{"entity": "account", "value": "credit"} balance
    - show my [savings](account) balance
    - show my [current account]{"entity": "account", "value": "checking"} balance
    - how much is in my [credit card]{"entity": "account", "value": "credit"} now
    - how much is in my [savings](account) now
    - how much is in my [current account]{"entity": "account", "value": "checking"} now
    - show the balance of my [credit card]{"entity": "city", "value": "credit"} now
    - find me a branch in [NYC]{"entity": "city", "value": "New York"} today
- intent: branch
  examples: |
    - find me a branch in [NYC]{"entity": "city", "value": "New York"}
    - find me a branch in [Oslo](city)
    - find me a branch in [Perth](city)
    - where is the office in [NYC]{"entity": "city", "value": "New York"}
    - where is the office in [Oslo](city)
    - where is the office in [Perth](city)
    - is there a branch near [NYC]{"entity": "city", "value": "New York"} now
    - is there a branch near [Oslo](city) now
    - is there a branch near [Perth](city) now
    - is there a branch near Oslo for my [credit card]{"entity": "account", "value": "credit"}
