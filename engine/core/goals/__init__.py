"""What a scenario's triggers mean to each side, worked out as a classical planner would.

Bots, `check` and the lab learn what objectives mean from here, never from the shape of a trigger. A game's `Domain`
gives each of its conditions as atoms: a fluent, such as the Marines in a room, within bounds. A fluent knows its range,
who can move it, how long that would take, and its words.

1. Once for a scenario, `normal_form` writes each condition as up to 64 prime implicants, so that all wordings come out
   equal. `reachability` drops what can never fire, and `grounding` makes the goals and operators in a canonical order.
2. Once for each situation, which is the values of all that triggers change, `regression` chains back from each goal to
   steps that play can bring about: up to 24 plans of up to 100 steps. `situations` looks one trigger ahead for hazards,
   and plans defences.
3. Each turn, or when the situation changes, `planner` weighs each plan's cost, chance and deadline.

Reachability must err only towards the possible, since `check` reports what it drops. Regression may miss a plan; the
lab then gives no verdict.
"""
