"""The bots of Stealers.

- `goals` has this game's fluents and `Domain`. Its `strategy` picks a way to win, and `agenda` turns the planner's
  steps, threats and hazards into tasks and traps.
- `routes`, `orders` and `traffic` serve both sides: distance fields, who does which task, and making way.
- `marines` and `stealers` are the policies. Each takes one piece at a time, and scores every square in its `Reach`.
- `weights` has a table for each side. A row such as `hold.life` replaces `life` while the Marines need only hold out.
- `expert` and `rollouts` do successive halving over variations of the weights.

A policy tries things out on its own copy of the cells (`board_copy`), and computes in whole numbers, so that every
machine plays the same games. A new kind of objective needs a fluent in `goals`, a purpose in `tasks`, its goal nodes in
`routes`, its last action in `errands` or `marines.burn_and_exit`, and a puzzle in the tests.
"""
