# A slotgauge grammar. A number counts a phrase's examples.
version: 1
form: weighted
commands:
  balance:
    slots:
      account: account
  branch:
    slots:
      city: city
entities: {}
types:
  account:
    open: true
  city:
    open: true
carrier:
  (commands):
    (none): 12
    what is: 3
    show the: 3
    find a: 3
    is there a: 3
head:
  balance:
    balance: 6
    (none): 3
    how: 3
  branch:
    branch: 9
    where: 3
filler:
  balance:
    (none): 12
    'on': 3
  branch:
    (none): 12
closing:
  (commands):
    (none): 18
    please: 6
before:
  account:
    my: 3
    of my: 3
    much is in my: 3
    of: 3
  city:
    in: 6
    is your office in: 3
    near: 3
after:
  account:
    (none): 12
  city:
    (none): 12
values:
  account:
    credit card: 4
    savings: 4
    current account: 4
  city:
    nyc: 4
    oslo: 4
    perth: 4
order:
  balance:
    (start):
      account: 12
    account:
      (end): 12
  branch:
    (start):
      city: 12
    city:
      (end): 12
cues:
  commands:
    balance:
      my: 0.1
      my(s): 0.1
      saving(s): 0.09
      savings: 0.09
      (head) balance: 0.08
      ^ .. balance(s): 0.08
      ^ balance: 0.08
      balance: 0.08
      balance of: 0.08
      balance(s): 0.08
      of: 0.08
      of(s): 0.08
      my savings: 0.06
      ^ .. saving(s): 0.06
      (head) how: 0.05
      ^ .. how(s): 0.05
      ^ .. much(s): 0.05
      ^ how: 0.05
      how: 0.05
      how much: 0.05
      how(s): 0.05
      in my: 0.05
      is in: 0.05
      much: 0.05
      much is: 0.05
      much(s): 0.05
      ^ what: 0.05
      is on: 0.05
      'on': 0.05
      on my: 0.05
      on(s): 0.05
      what: 0.05
      what is: 0.05
      what(s): 0.05
      card: 0.05
      card(s): 0.05
      credit: 0.05
      credit card: 0.05
      credit(s): 0.05
      account: 0.05
      account(s): 0.05
      current: 0.05
      current account: 0.05
      current(s): 0.05
      ^ .. current(s): 0.04
      ^ .. credit(s): 0.04
      of savings: 0.03
      savings please: 0.03
      (head) savings: 0.03
      account please: 0.03
      of current: 0.03
      my credit: 0.02
      card please: 0.02
      of credit: 0.02
      my current: 0.02
      perth please: -0.02
      ^ .. perth(s): -0.02
      oslo please: -0.03
      ^ .. nyc(s): -0.03
      nyc please: -0.03
      ^ .. oslo(s): -0.03
      ^ .. near(s): -0.04
      ^ is: -0.04
      branch near: -0.04
      is there: -0.04
      near: -0.04
      near(s): -0.04
      there: -0.04
      there a: -0.04
      there(s): -0.04
      a: -0.04
      a branch: -0.04
      a(s): -0.04
      in oslo: -0.04
      in nyc: -0.04
      in perth: -0.05
      (head) where: -0.05
      ^ .. office(s): -0.05
      ^ .. where(s): -0.05
      ^ where: -0.05
      is your: -0.05
      office: -0.05
      office in: -0.05
      office(s): -0.05
      where: -0.05
      where is: -0.05
      where(s): -0.05
      your: -0.05
      your office: -0.05
      your(s): -0.05
      oslo: -0.06
      oslo(s): -0.06
      nyc: -0.06
      nyc(s): -0.06
      perth: -0.06
      perth(s): -0.06
      ^ branch: -0.08
      in: -0.08
      in(s): -0.08
      branch in: -0.08
      (head) branch: -0.12
      ^ .. branch(s): -0.12
      branch: -0.12
      branch(s): -0.12
    branch:
      (head) branch: 0.12
      ^ .. branch(s): 0.12
      branch: 0.12
      branch(s): 0.12
      branch in: 0.08
      in: 0.08
      in(s): 0.08
      ^ branch: 0.08
      perth: 0.06
      perth(s): 0.06
      nyc: 0.06
      nyc(s): 0.06
      oslo: 0.06
      oslo(s): 0.06
      (head) where: 0.05
      ^ .. office(s): 0.05
      ^ .. where(s): 0.05
      ^ where: 0.05
      is your: 0.05
      office: 0.05
      office in: 0.05
      office(s): 0.05
      where: 0.05
      where is: 0.05
      where(s): 0.05
      your: 0.05
      your office: 0.05
      your(s): 0.05
      in perth: 0.05
      in nyc: 0.04
      in oslo: 0.04
      a: 0.04
      a branch: 0.04
      a(s): 0.04
      ^ .. near(s): 0.04
      ^ is: 0.04
      branch near: 0.04
      is there: 0.04
      near: 0.04
      near(s): 0.04
      there: 0.04
      there a: 0.04
      there(s): 0.04
      ^ .. oslo(s): 0.03
      ^ .. nyc(s): 0.03
      nyc please: 0.03
      oslo please: 0.03
      ^ .. perth(s): 0.02
      perth please: 0.02
      my current: -0.02
      card please: -0.02
      of credit: -0.02
      my credit: -0.02
      account please: -0.03
      of current: -0.03
      (head) savings: -0.03
      of savings: -0.03
      savings please: -0.03
      ^ .. credit(s): -0.04
      ^ .. current(s): -0.04
      account: -0.05
      account(s): -0.05
      current: -0.05
      current account: -0.05
      current(s): -0.05
      card: -0.05
      card(s): -0.05
      credit: -0.05
      credit card: -0.05
      credit(s): -0.05
      ^ what: -0.05
      is on: -0.05
      'on': -0.05
      on my: -0.05
      on(s): -0.05
      what: -0.05
      what is: -0.05
      what(s): -0.05
      (head) how: -0.05
      ^ .. how(s): -0.05
      ^ .. much(s): -0.05
      ^ how: -0.05
      how: -0.05
      how much: -0.05
      how(s): -0.05
      in my: -0.05
      is in: -0.05
      much: -0.05
      much is: -0.05
      much(s): -0.05
      ^ .. saving(s): -0.06
      my savings: -0.06
      (head) balance: -0.08
      ^ .. balance(s): -0.08
      ^ balance: -0.08
      balance: -0.08
      balance of: -0.08
      balance(s): -0.08
      of: -0.08
      of(s): -0.08
      saving(s): -0.09
      savings: -0.09
      my: -0.1
      my(s): -0.1
  slots: {}
